from checker import Audit

audit = Audit("cornell", "Hardness of Learning (Cornell CS6781, lecture 9)", authors="Haghtalab")
