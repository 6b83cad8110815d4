pid: P1
title: Sum
