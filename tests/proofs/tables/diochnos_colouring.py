VERDICTS = {"assumed": ["three-coloring-is-hard"], "proved": ["three-coloring", "theorem-7"]}

NEARBY = [
    ("three-coloring", "dnf_reduction.py", "edge=[Mark(label=0, inside=0)]", "edge=[]"),
    ("theorem-7", "three_colouring.py", "errors * (size + 1) <= size", "errors * size <= size"),
]
