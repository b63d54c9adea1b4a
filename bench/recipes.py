"""The recipe that each shape's model is usually run with."""


def recipe_of(shape: str) -> str:
    others = {"deepseek4-flash": "deepseek4-agentic-q2", "gpt-oss-20b": "mxfp4"}
    return others.get(shape, "q4_k_m")
