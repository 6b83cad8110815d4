"""Heads down and right when it can, and so paces for ever in a dead end."""
input()
while (choices := input()) != "GOAL":
    print(min(choices, key="DRLU".index), flush=True)
