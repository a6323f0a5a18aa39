VERDICTS = {"assumed": ["max-e3-lin-2", "max-e3-sat"]}
NEARBY = []
