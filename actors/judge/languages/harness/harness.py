"""Runs a Python solution of a function problem. docs/judge.md describes the protocol."""
import json
import marshal
import os
import sys
import typing  # Nearly every solution needs it, so it is loaded before there is one.

FILE = "solution.py"
MAX_NODES = 2_000_000

sys.path.append("/usr/lib/python3/dist-packages")
sys.setrecursionlimit(550_000)


class ListNode:
    def __init__(self, val=0, next=None):
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val = val
        self.left = left
        self.right = right


def read_list(values):
    head = None
    for value in reversed(values):
        head = ListNode(value, head)
    return head


def write_list(node):
    values = []
    while node is not None:
        if len(values) == MAX_NODES:
            raise ValueError("the list that you returned has a cycle")
        values.append(node.val)
        node = node.next
    return values


def read_tree(values):
    nodes = [None if value is None else TreeNode(value) for value in values]
    children = iter(nodes[1:])
    for node in nodes:
        if node is not None:
            node.left = next(children, None)
            node.right = next(children, None)
    return nodes[0] if nodes else None


def write_tree(root):
    nodes = [root]
    for node in nodes:
        if len(nodes) > MAX_NODES:
            raise ValueError("the tree that you returned has a cycle")
        if node is not None:
            nodes += node.left, node.right
    while nodes and nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


def converter(type_name, by_base):
    """A function for values of the type, which goes through arrays only if it must."""
    if type_name.rstrip("[]") not in by_base:
        return lambda value: value
    if not type_name.endswith("[]"):
        return by_base[type_name]
    convert = converter(type_name[:-2], by_base)
    return lambda values: [convert(value) for value in values]


def names_in(code):
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from names_in(constant)


def implicit_globals(code):
    with open("/kit/origins", "rb") as file:
        origins = marshal.loads(file.read())
    # Some libraries, such as dataclasses, look a class's module up by its name.
    found = vars(sys.modules.setdefault("solution", type(sys)("solution")))
    found.update(ListNode=ListNode, TreeNode=TreeNode)
    for name in origins.keys() & names_in(code):
        module = __import__(origins[name])
        found[name] = module if name == origins[name] else getattr(module, name)
    return found


def as_json(value):
    return list(value) if hasattr(value, "__iter__") else repr(value)


def serve(requests, header, source):
    name, in_place, answer_type, *parameter_types = header.split()
    try:
        code = compile(source.removeprefix("\ufeff"), FILE, "exec")
    except (SyntaxError, ValueError) as error:
        return refuse(describe(error, source))
    scope = implicit_globals(code)
    exec(code, scope)
    if not hasattr(scope.get("Solution"), name):
        return refuse(f"There must be a class Solution with a method {name}.")

    from_json = {"tree": read_tree, "list": read_list, "double": float}
    readers = [converter(type_name, from_json) for type_name in parameter_types]
    write = converter(answer_type, {"tree": write_tree, "list": write_list})
    encode = json.JSONEncoder(separators=(",", ":"), default=as_json).encode
    reply("ready")
    for line in requests:
        if line == "\n":
            sys.__stdout__.reconfigure(write_through=False)
            continue
        arguments = [read(value) for read, value in zip(readers, json.loads(line))]
        result = getattr(scope["Solution"](), name)(*arguments)
        reply(encode(write(result if in_place == "-" else arguments[int(in_place)])))


def reply(line):
    data = memoryview(line.encode() + b"\n")
    while data:
        data = data[os.write(4, data):]


def refuse(message):
    print(message, file=sys.__stderr__)
    reply("unfit")


def describe(error, source):
    """The error with the last few of the solution's own frames."""
    import traceback

    lines = source.split("\n")
    frames = [
        (FILE, number, frame.f_code.co_name, "".join(lines[number - 1 : number]))
        for frame, number in list(traceback.walk_tb(error.__traceback__))[-8:]
        if frame.f_code.co_filename == FILE and number
    ]
    error.__traceback__ = None
    return "".join(traceback.format_list(frames) + traceback.format_exception_only(error))


def main():
    requests = open(3, encoding="utf-8", newline="\n")
    header, source = requests.readline(), json.loads(requests.readline())
    try:
        serve(requests, header, source)
    except Exception as error:
        sys.__stderr__.write(describe(error, source))
        os._exit(1)


main()
