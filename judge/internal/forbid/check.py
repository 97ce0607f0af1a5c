"""Prints where a program uses forbidden names. It runs none of the program, and needs Python 3.6 or later.

The argument is the file of a Request, which pythonjava.go describes along with the output.

A Walker goes through each module once, and notes what each scope binds. Then `values` works out what an
expression may be, as a set of these:

    "math.sqrt"         something of the library, by its full name
    "builtins.list()"   the result of calling such a thing
    a Module            one of the program's own modules
    OWN                 a function or class of the program's own
    MAIN                the function `main` of a module that is only imported
    DATA                a value that cannot be called
    UNKNOWN             anything
"""

import ast
import builtins
import os
import sys

OWN, MAIN, DATA, UNKNOWN = object(), object(), object(), object()
MOST_USES = 1000
CONTAINERS = ("list", "str", "dict", "set")
BUILTIN_TYPES = CONTAINERS + ("tuple", "bytes", "int", "float")
BUILTIN_RESULTS = {"builtins.%s()" % name for name in BUILTIN_TYPES}
# A name such as "pow" also forbids the function of that name in these modules, but "compile" leaves re.compile alone.
MODULES_LIKE_BUILTINS = ("math", "cmath", "operator", "numpy", "io")
IMPORTERS = {"builtins.__import__", "importlib.__import__", "importlib.import_module"}
EVALUATORS = {"builtins.eval", "builtins.exec", "builtins.compile"}
WAYS_TO_RUN_A_MODULE = (b"runpy", b"exec(", b"subprocess")
TYPES_OF_NODES = {
    "List": "list", "ListComp": "list", "Dict": "dict", "DictComp": "dict", "Set": "set", "SetComp": "set",
    "Tuple": "tuple", "JoinedStr": "str",
}
TYPES_OF_METHODS = {"split": "list", "splitlines": "list", "readlines": "list", "strip": "str", "readline": "str"}
TYPES_OF_FUNCTIONS = {"builtins.sorted": "list", "builtins.input": "str", "builtins.len": "int", "builtins.round": "float"}
KEYWORDS = {
    "For": "for", "AsyncFor": "for", "While": "while", "If": "if", "IfExp": "if", "Lambda": "lambda", "Break": "break",
    "Continue": "continue", "Try": "try", "Global": "global", "ClassDef": "class", "Import": "import", "ImportFrom": "import",
}


def kind(node):
    return type(node).__name__


def literal(node):
    """Returns the value of a constant, or else UNKNOWN."""
    return ast.literal_eval(node) if kind(node) in ("Constant", "Str", "Num", "NameConstant") else UNKNOWN


def string(node):
    """Returns the value of a string literal, or else None."""
    value = literal(node.value if kind(node) == "Index" else node)
    return value if isinstance(value, str) else None


class Binding:
    """A Binding is one place that gives a name a value. `find` returns what the value may be."""

    def __init__(self, find, time=0, callee=None):
        self.find = find
        self.time = time  # It counts the steps of the Walker, and is 0 if the binding may come at any time.
        self.callee = callee  # This is the name of the function that is called for the value, if any.
        self.found = None

    def values(self):
        if self.found is None:
            self.found = {UNKNOWN}  # A value may be defined by way of itself.
            self.found = self.find()
        return self.found


class Scope:
    def __init__(self, sort, parent, name=None):
        self.sort = sort  # "module", "class", "function" or "comprehension"
        self.parent = parent
        self.function = name or parent and parent.function  # This is the name of the nearest def.
        self.bindings = {}
        self.deleted = {}  # This has the time of each "del".
        self.globals = set()
        self.nonlocals = set()


class Module:
    def __init__(self, path):
        self.path = path
        self.scope = Scope("module", None)
        self.stars = []  # These are the values of the modules after "from ... import *".
        self.expressions = []
        self.uses = set()  # These are pairs of the index of a name and a line.
        self.uses_in_main = set()  # These count only if the program refers to MAIN.


class Walker(ast.NodeVisitor):
    """A Walker visits a module in the order in which it would run, and gives each expression its scope and time."""

    def __init__(self, program, module):
        self.program = program
        self.module = module
        self.scope = module.scope
        self.time = 0
        self.loop_end = None  # In a loop, this is a list that gets the time at which the outermost one ends.
        self.is_dead = False

    def visit(self, node):
        self.time += 1
        if kind(node) in KEYWORDS:
            self.report_keyword(KEYWORDS[kind(node)], node)
        if isinstance(node, ast.expr):
            node.module, node.scope, node.time, node.loop_end = self.module, self.scope, self.time, self.loop_end
            if isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
                self.module.expressions.append(node)
        super().visit(node)

    def visit_all(self, *nodes):
        for node in nodes:
            if node is not None:
                self.visit(node)

    def report_keyword(self, keyword, node):
        self.program.report(self.module, node, lambda name: name == keyword)

    def bind(self, name, find, callee=None, scope=None):
        scope = scope or self.scope
        time = self.time
        if name in scope.globals:
            scope, time = self.module.scope, 0
        while name in scope.nonlocals or scope.sort == "class" and scope is not self.scope:
            scope = scope.parent
        if not self.is_dead or scope.sort == "function":
            scope.bindings.setdefault(name, []).append(Binding(find, time, callee))

    def assign(self, target, value, scope=None):
        """Binds a target to an expression that has been visited."""
        def find():
            return self.program.values(value)

        both_are_lists = all(isinstance(node, (ast.Tuple, ast.List)) for node in (target, value))
        if isinstance(target, ast.Name):
            self.bind(target.id, find, getattr(getattr(value, "func", None), "id", None), scope)
        elif isinstance(target, ast.Attribute):
            self.visit(target.value)
            self.program.add_attribute(target.attr, Binding(find))
        elif both_are_lists and len(target.elts) == len(value.elts):
            for part, part_value in zip(target.elts, value.elts):
                self.assign(part, part_value)
        else:
            self.visit(target)

    def visit_Name(self, node):
        if isinstance(node.ctx, ast.Store):
            self.bind(node.id, lambda: {UNKNOWN})
        elif isinstance(node.ctx, ast.Del):
            self.scope.deleted[node.id] = self.time

    def visit_Attribute(self, node):
        self.visit(node.value)
        if isinstance(node.ctx, ast.Store):
            self.program.add_attribute(node.attr, Binding(lambda: {UNKNOWN}))

    def visit_Assign(self, node):
        self.visit(node.value)
        for target in node.targets:
            self.assign(target, node.value)

    def visit_AugAssign(self, node):
        self.visit(node.value)
        if not isinstance(node.target, ast.Name):
            self.visit(node.target.value)
            self.visit_all(getattr(node.target, "slice", None))
        elif self.scope.sort == "function":
            self.bind(node.target.id, set)

    def visit_AnnAssign(self, node):
        # An annotation such as "list[int]" names a type without using it, so it is not visited.
        if node.value is not None:
            self.visit(node.value)
            self.assign(node.target, node.value)
        elif self.scope.sort == "function":
            self.visit(node.target)
        elif self.scope.sort == "class" and isinstance(node.target, ast.Name):
            self.program.add_attribute(node.target.id, Binding(lambda: {UNKNOWN}))

    def visit_NamedExpr(self, node):
        self.visit(node.value)
        scope = self.scope
        while scope.sort == "comprehension":
            scope = scope.parent
        self.assign(node.target, node.value, scope)

    def visit_Global(self, node):
        if self.scope.sort != "module":
            self.scope.globals.update(node.names)

    def visit_Nonlocal(self, node):
        self.scope.nonlocals.update(node.names)

    def visit_ExceptHandler(self, node):
        for name in (getattr(node, "name", None), getattr(node, "rest", None)):
            if name:
                self.bind(name, lambda: {DATA if kind(node) == "ExceptHandler" else UNKNOWN})
        self.generic_visit(node)

    visit_MatchAs = visit_MatchStar = visit_MatchMapping = visit_ExceptHandler

    def visit_If(self, node):
        self.visit(node.test)
        was_dead = self.is_dead
        self.is_dead = was_dead or not literal(node.test)
        self.visit_all(*node.body)
        self.is_dead = was_dead
        self.visit_all(*node.orelse)

    def visit_While(self, node):
        self.visit_loop(node.test, *node.body)
        self.visit_all(*node.orelse)

    def visit_For(self, node):
        self.visit(node.iter)
        self.visit_loop(node.target, *node.body)
        self.visit_all(*node.orelse)

    visit_AsyncFor = visit_For

    def visit_loop(self, *nodes):
        if self.loop_end is not None:
            self.visit_all(*nodes)
            return
        self.loop_end = []
        self.visit_all(*nodes)
        self.loop_end.append(self.time)
        self.loop_end = None

    def visit_ListComp(self, node):
        outer = self.scope
        self.visit(node.generators[0].iter)
        self.scope = Scope("comprehension", outer)
        for i, generator in enumerate(node.generators):
            self.report_keyword("for", generator.target)
            self.visit_all(generator.iter if i > 0 else None, generator.target, *generator.ifs)
        self.visit_all(*(getattr(node, part, None) for part in ("elt", "key", "value")))
        self.scope = outer

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_FunctionDef(self, node):
        args = node.args
        self.visit_all(*getattr(node, "decorator_list", []), *args.defaults, *args.kw_defaults)
        outer = self.scope
        self.scope = Scope("function", outer, getattr(node, "name", None))
        for arg in getattr(args, "posonlyargs", []) + args.args + args.kwonlyargs + [args.vararg, args.kwarg]:
            if arg is not None:
                self.bind(arg.arg, lambda annotation=arg.annotation: annotated_type(annotation))
        self.visit_all(*(node.body if isinstance(node.body, list) else [node.body]))
        self.scope = outer
        if not isinstance(node, ast.Lambda):
            self.bind(node.name, lambda: {MAIN if hasattr(node, "is_main") else OWN})

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def visit_ClassDef(self, node):
        self.visit_all(*node.decorator_list, *node.bases, *node.keywords)
        outer = self.scope
        self.scope = Scope("class", outer)
        self.visit_all(*node.body)
        for name, bindings in self.scope.bindings.items():
            for binding in bindings:
                self.program.add_attribute(name, binding)
        self.scope = outer
        self.time += 1
        self.bind(node.name, lambda: {OWN})

    def visit_Import(self, node):
        for alias in node.names:
            found = self.program.import_module(alias.name, self.module, node)
            top = alias.name.partition(".")[0]
            if not alias.asname:
                found = self.program.find_module(top)
            self.bind(alias.asname or top, lambda found=found: {found})

    def visit_ImportFrom(self, node):
        source = self.program.import_module(node.module or "", self.module, node, node.level)
        for alias in node.names:
            if alias.name == "*":
                self.module.stars.append(source)
                continue
            self.program.submodule(source, alias.name)  # This loads it, if it is a module of the program's own.
            self.program.imported.append((self.module, alias if hasattr(alias, "lineno") else node, source, alias.name))
            self.bind(alias.asname or alias.name, lambda name=alias.name: self.program.member(source, name))

    def visit_Call(self, node):
        node.func.is_called = True
        self.generic_visit(node)
        for keyword in node.keywords:
            if keyword.arg and getattr(node.func, "id", getattr(node.func, "attr", "")) == "SimpleNamespace":
                self.program.add_attribute(keyword.arg, Binding(lambda: {UNKNOWN}))


def is_main_guard(node):
    """Reports whether a statement is `if __name__ == "__main__"`."""
    test = node.test if isinstance(node, ast.If) else None
    if not isinstance(test, ast.Compare) or [kind(operator) for operator in test.ops] != ["Eq"]:
        return False
    sides = [test.left] + test.comparators
    return "__name__" in [getattr(side, "id", None) for side in sides] and "__main__" in map(string, sides)


def set_main_aside(tree):
    """Takes out what a module runs only as a program, such as a student's own tests, and marks its function `main`."""
    guards = [node for node in tree.body if is_main_guard(node)]
    if sum(getattr(node, "id", None) == "__name__" or string(node) == "__name__" for node in ast.walk(tree)) == len(guards):
        for guard in guards:  # Nothing else in the module can change its name.
            guard.body = []
    for function in tree.body:
        if isinstance(function, ast.FunctionDef) and function.name == "main" and not function.decorator_list:
            function.is_main = True
            for statement in function.body:
                for node in ast.walk(statement):
                    node.is_in_main = True


def may_be_main(node, values):
    """Reports whether an expression with some values may lead to a function that `set_main_aside` has marked."""
    return MAIN in values or string(node) == "main" or getattr(node, "attr", None) == "main" and UNKNOWN in values


def annotated_type(annotation):
    """Returns the values of a parameter with an annotation, which may be None."""
    name = getattr(getattr(annotation, "value", annotation), "id", "").lower()
    return {"builtins.%s()" % name if name in BUILTIN_TYPES else UNKNOWN}


def is_builtin_result(value):
    return value in BUILTIN_RESULTS


def is_instance(result):
    """Reports whether the result of a call is of the class that was called."""
    return is_builtin_result(result) or result.split(".")[-1][0].isupper() or result.startswith("collections.")


def same_container(values):
    """Returns what a sum or a slice of some values may be."""
    return {value if value in ("builtins.list()", "builtins.str()") else DATA for value in values}


def may_be_callable(values):
    return any(value is not DATA and not is_builtin_result(value) for value in values)


def is_named(full, name):
    """Reports whether a forbidden name means the thing of the library that has a full name."""
    words = full.replace("()", "").split(".")
    if ".".join(words) in (name, "builtins." + name):
        return True
    if "." in name:
        return name[0].isupper() and ".".join(words).endswith("." + name)
    is_method = len(words) == 3 and words[0] == "builtins"
    return name == words[-1] and (not hasattr(builtins, name) or is_method or words[0] in MODULES_LIKE_BUILTINS)


class Program:
    def __init__(self, names, files, entry):
        self.names = names
        self.files = {path: read(path) for path in files}
        self.entry = entry
        self.root = os.path.dirname(entry)
        # This is set while the imports from the entry are followed, if no other module can be run as a program.
        self.only_imports = False
        self.runs_main = False
        self.modules = {}  # by their paths
        self.attributes = {}  # This has the bindings of all attributes of the program's own, by their names.
        self.imported = []  # This has what each "from" takes: its module, its node, the source and the name.
        self.unchecked = []

    def report(self, module, node, is_meant):
        for i, name in enumerate(self.names):
            if is_meant(name):
                # An attribute at the end of a chain of calls is on the last line of its node.
                line = isinstance(node, ast.Attribute) and getattr(node, "end_lineno", None) or node.lineno
                uses = module.uses_in_main if hasattr(node, "is_in_main") else module.uses
                uses.add((i, line))

    def report_values(self, module, node, values):
        for value in values:
            if isinstance(value, str) and not value.endswith("()"):
                self.report(module, node, lambda name: is_named(value, name))

    def add_attribute(self, name, binding):
        self.attributes.setdefault(name, []).append(binding)

    def load(self, path):
        """Returns the module of a file or a folder, which it walks the first time."""
        if path not in self.modules:
            module = self.modules[path] = Module(path)
            self.unchecked.append(module)
            if path in self.files:
                tree = parse(self.files[path])
                if self.only_imports and path != self.entry:
                    set_main_aside(tree)
                Walker(self, module).visit(tree)
        return self.modules[path]

    def load_entry(self):
        """Loads the entry and all that it imports. Any source may run one of those as a program too."""
        self.only_imports = not any(way in source for source in self.files.values() for way in WAYS_TO_RUN_A_MODULE)
        self.load(self.entry)
        self.only_imports = False

    def own_module(self, stem):
        for path in (os.path.join(stem, "__init__.py"), stem + ".py"):
            if os.path.normpath(path) in self.files:
                return self.load(os.path.normpath(path))
        is_folder = any(file.startswith(os.path.normpath(stem) + "/") for file in self.files)
        return self.load(os.path.normpath(stem)) if is_folder else None

    def find_module(self, top):
        """Returns what a name without dots imports. The modules within Python itself come before the program's files,
        and those of the library come before a mere folder."""
        own = self.own_module(os.path.join(self.root, top))
        if own is None or top in sys.builtin_module_names + ("os", "io", "abc", "codecs", "site", "stat"):
            return top
        if own.path not in self.files:
            from importlib.machinery import PathFinder
            return top if PathFinder.find_spec(top) else own
        return own

    def import_module(self, dotted, importer, node, level=0):
        """Returns the module that has a name, and reports it and the packages above it."""
        words = dotted.split(".") if dotted else []
        if level:
            folder = os.path.join(os.path.dirname(importer.path), *[".."] * (level - 1))
            found = self.own_module(folder) or self.load(os.path.normpath(folder))
        else:
            found = self.find_module(words.pop(0))
        self.report_values(importer, node, [found])
        for word in words:
            found = self.submodule(found, word) or UNKNOWN
            self.report_values(importer, node, [found])
        return found

    def submodule(self, package, name):
        """Returns the module of a name in a package, or None. Any name in the library may be one."""
        if not isinstance(package, Module):
            return package + "." + name if isinstance(package, str) else None
        if package.path not in self.files:
            return self.own_module(os.path.join(package.path, name))
        folder, file = os.path.split(package.path)
        return self.own_module(os.path.join(folder, name)) if file == "__init__.py" else None

    def member(self, value, name):
        """Returns what an attribute of a value may be. All modules must have been walked."""
        if isinstance(value, Module):
            bound = union(value.scope.bindings.get(name, []))
            return bound or self.starred(value, name, set()) or {self.submodule(value, name) or OWN}
        if not isinstance(value, str) or value.endswith("()") and not is_instance(value):
            return {UNKNOWN}
        return {value + "." + name}

    def members(self, owner, name):
        """Is `member` for an expression. If that may have several types, it is taken to have none that is known."""
        values = self.values(owner)
        types = {value for value in values if value is UNKNOWN or is_builtin_result(value)}
        if len(types) > 1:
            values = values - types | {UNKNOWN}
        return set().union(*(self.member(value, name) for value in values))

    def values(self, node):
        if not hasattr(node, "values_found"):
            node.values_found = {UNKNOWN}
            node.values_found = self.find_values(node)
        return node.values_found

    def find_values(self, node):
        if isinstance(node, ast.Name):
            return self.values_of_name(node)
        if isinstance(node, ast.Attribute):
            return self.values_of_attribute(node.value, node.attr)
        if isinstance(node, ast.Call):
            return self.values_of_call(node)
        if isinstance(node, ast.Subscript):
            return self.values_of_item(node)
        if isinstance(node, ast.IfExp):
            return self.values(node.body) | self.values(node.orelse)
        if isinstance(node, ast.BinOp):
            return same_container(self.values(node.left))
        if kind(node) in TYPES_OF_NODES:
            return {"builtins.%s()" % TYPES_OF_NODES[kind(node)]}
        if string(node) is not None:
            return {"builtins.str()"}
        return {DATA if literal(node) is not UNKNOWN or isinstance(node, (ast.UnaryOp, ast.Compare)) else UNKNOWN}

    def values_of_name(self, node):
        """Follows Python's rules of scope. In a module or a class, a name is the program's own only once it is bound."""
        name = node.id
        scope = node.scope
        runs_later = False
        while scope is not None:
            bindings = scope.bindings.get(name, [])
            if scope.sort == "module" or scope.sort == "class" and scope is node.scope:
                bindings = [binding for binding in bindings if is_in_effect(binding, node, scope, runs_later)]
                found = union(bindings)
                if bindings and (may_be_callable(found) or not hasattr(node, "is_called")):
                    return found
            elif bindings and scope.sort != "class":
                return union(bindings)
            runs_later = runs_later or scope.sort == "function"
            scope = node.module.scope if name in scope.globals else scope.parent
        if name == "__builtins__":
            return {"builtins"}
        starred = self.starred(node.module, name, set())
        if any(not isinstance(value, str) for value in starred):
            return starred
        return starred | ({"builtins." + name} if hasattr(builtins, name) else set()) or {UNKNOWN}

    def starred(self, module, name, seen):
        """Returns what a name may be by way of the module's "from ... import *"."""
        found = set()
        for source in set(module.stars) - seen:
            seen.add(source)
            if isinstance(source, Module):
                found |= union(source.scope.bindings.get(name, [])) or self.starred(source, name, seen)
            elif isinstance(source, str) and (not hasattr(builtins, name) or source in MODULES_LIKE_BUILTINS):
                found.add(source + "." + name)
        return found

    def values_of_attribute(self, owner, name):
        found = self.members(owner, name)
        if UNKNOWN in found and name in self.attributes:
            return found - {UNKNOWN} | union(self.attributes[name])
        return found

    def values_of_item(self, node):
        if kind(node.slice) == "Slice":
            return same_container(self.values(node.value))
        key = string(node.slice)
        found = set()
        for table in self.values(node.value) if key and key.replace(".", "_").isidentifier() else ():
            if table == "sys.modules":
                found.add(key)
            elif table == "builtins" or isinstance(table, str) and table.endswith(".__dict__"):
                found.add(table.replace(".__dict__", "") + "." + key)
        return found or {UNKNOWN}

    def values_of_call(self, node):
        callees = self.values(node.func)
        arguments = node.args + [keyword.value for keyword in node.keywords]
        texts = [string(argument) for argument in arguments] + [None, None]
        if callees & IMPORTERS and texts[0] and not texts[0].startswith("."):
            found = self.import_module(texts[0], node.module, node)
            returns_top = "importlib.import_module" not in callees and len(arguments) == 1
            return {self.find_module(texts[0].partition(".")[0]) if returns_top else found}
        if "builtins.getattr" in callees and texts[1]:
            self.check_method(node, arguments[0], texts[1], True)
            return self.values_of_attribute(arguments[0], texts[1])
        if "builtins.vars" in callees and arguments:
            return self.values_of_attribute(arguments[0], "__dict__")
        if callees & EVALUATORS and texts[0]:
            self.walk_string(texts[0], node)
        method = getattr(node.func, "attr", None)
        if method in TYPES_OF_METHODS and method not in self.attributes:
            return {"builtins.%s()" % TYPES_OF_METHODS[method]}
        return {result_of(callee) for callee in callees}

    def walk_string(self, code, call):
        """Walks the code that a call evaluates, as if all of it were on the line of the call."""
        tree = parse(code.lstrip(" \t"))
        for node in ast.walk(tree):
            node.lineno = node.end_lineno = call.lineno
        walker = Walker(self, call.module)
        walker.scope, walker.time = Scope("class", call.scope), call.time
        walker.visit(tree)

    def check_method(self, node, owner, attribute, is_called):
        """Reports an attribute of a value whose type is not known, unless the program has an attribute of that name."""
        own = self.attributes.get(attribute)
        if own and (may_be_callable(union(own)) or not is_called):
            return
        # What is not called may be a field, such as that of a named tuple.
        if not is_called and attribute != "sort" or UNKNOWN not in self.members(owner, attribute):
            return
        is_builtin_method = any(hasattr(getattr(builtins, name), attribute) for name in BUILTIN_TYPES)
        if is_builtin_method or not hasattr(builtins, attribute):
            self.report(node.module, node, lambda name: name == attribute)
        # A name such as "list.index" applies only if every container with such a method is forbidden it.
        methods = [name + "." + attribute for name in CONTAINERS if hasattr(getattr(builtins, name), attribute)]
        if all(method in self.names for method in methods):
            self.report(node.module, node, lambda name: name in methods[:1])

    def check(self):
        while self.unchecked:
            module = self.unchecked.pop()
            for node in module.expressions:  # The list grows with each string that is evaluated.
                values = self.values(node)
                self.runs_main = self.runs_main or may_be_main(node, values) and not hasattr(node, "is_in_main")
                if not isinstance(node, ast.IfExp):
                    self.report_values(module, node, values)
                if isinstance(node, ast.Attribute):
                    self.check_method(node, node.value, node.attr, hasattr(node, "is_called"))
        for module, node, source, name in self.imported:
            self.report_values(module, node, self.member(source, name))

    def uses_in(self, path):
        module = self.modules.get(path, Module(path))
        return sorted(module.uses | module.uses_in_main if self.runs_main else module.uses)


def read(path):
    with open(path, "rb") as file:
        return file.read()


def parse(source):
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError):
        return ast.parse("")  # Python would run none of it.


def union(bindings):
    return set().union(*(binding.values() for binding in bindings))


def result_of(callee):
    """Returns what a call of a value may give."""
    if not isinstance(callee, str) or callee.endswith("()") or callee.count(".") > 8:
        return UNKNOWN
    return "builtins.%s()" % TYPES_OF_FUNCTIONS[callee] if callee in TYPES_OF_FUNCTIONS else callee + "()"


def is_in_effect(binding, node, scope, runs_later):
    """Reports whether a binding in a module or a class can have been made when a name is read."""
    deleted = scope.deleted.get(node.id, -1)
    if runs_later:
        # After "sum = total(a)", the name was not yet bound while total ran.
        is_result = binding.callee is not None and binding.callee == node.scope.function
        return not hasattr(node, "is_called") or not is_result and not 0 < binding.time <= deleted
    if 0 < binding.time <= deleted < node.time:
        return False
    comes_round = node.loop_end and not hasattr(node, "is_called")
    return binding.time < node.time or bool(comes_round) and node.time < binding.time <= node.loop_end[0]


def main():
    sys.setrecursionlimit(100000)
    request = [os.fsdecode(item) for item in read(sys.argv[1]).split(b"\0")]

    def items(kinds):
        return [item[1:] for item in request if item and item[0] in kinds]

    program = Program(items("n"), items("cse"), items("m")[0])
    program.load_entry()
    for path in items("ce"):
        program.load(path)
    program.check()
    uses = [
        "use %d %d %d" % (name, index, line)
        for index, path in enumerate(items("cs"))
        for name, line in program.uses_in(path)
    ]
    print("\n".join(uses[:MOST_USES]))


main()
