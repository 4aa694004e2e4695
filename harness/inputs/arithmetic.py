def check_exact(graph):  # type: ignore
    pass
