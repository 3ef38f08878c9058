"""Records which module gives each name that a solution may use without importing it.

The harness then imports only what a solution mentions, which is far quicker than all of it.
"""
import builtins
import importlib
import marshal

MODULES = """string re datetime collections heapq bisect copy math random statistics itertools
functools operator io sys json typing sortedcontainers""".split()

origins = {}
for module_name in MODULES:
    try:
        module = importlib.import_module(module_name)
    except ImportError:
        continue
    for name in getattr(module, "__all__", dir(module)):
        is_alias = module_name == "typing" and name in origins  # Such as typing.Counter.
        if not name.startswith("_") and not hasattr(builtins, name) and not is_alias:
            origins[name] = module_name
origins.update((name, name) for name in MODULES)

with open("/kit/origins", "wb") as file:
    marshal.dump(origins, file)
