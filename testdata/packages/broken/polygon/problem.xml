<problem><judging><testset name="tests"><tests><test method="generated"/></tests></testset></judging></problem>
