import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.tools.*;

/**
 * Check prints where a program uses forbidden names, as javac resolves them. It runs none of the program.
 * Its argument is the file of a Request, which pythonjava.go describes along with the output. It is in Java 8.
 */
public class Check extends TreePathScanner<Void, Void> {
    static final int MOST_USES = 1000;

    final List<String> names;
    final JavacTask task;
    final Trees trees;
    /** These are the top-level classes of the student and of the teacher. */
    final Set<Element> ownClasses = new HashSet<>();
    final Set<String> uses = new LinkedHashSet<>();
    /** This is the class whose main method is the only one that can run, or null if any of them may. */
    TypeElement entry;
    CompilationUnitTree unit;
    int fileIndex;

    Check(List<String> names, JavacTask task) {
        this.names = names;
        this.task = task;
        this.trees = Trees.instance(task);
    }

    public static void main(String[] args) throws Exception {
        String[] request = new String(Files.readAllBytes(Paths.get(args[0])), StandardCharsets.UTF_8).split("\0");
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        List<JavaFileObject> sources = new ArrayList<>();
        for (String name : items(request, "ce")) {
            sources.add(manager.getJavaFileObjects(new File(name)).iterator().next());
        }
        List<String> options = options(items(request, "o"), compiler, manager);
        JavacTask task = (JavacTask) compiler.getTask(null, manager, diagnostic -> {}, options, null, sources);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();

        Check check = new Check(items(request, "n"), task);
        for (CompilationUnitTree unit : units) {
            for (Tree type : unit.getTypeDecls()) {
                check.ownClasses.add(check.trees.getElement(new TreePath(new TreePath(unit), type)));
            }
        }
        if (!mayCallMain(units)) {
            check.entry = task.getElements().getTypeElement(items(request, "m").get(0).replace('$', '.'));
        }
        int checked = items(request, "c").size();
        for (CompilationUnitTree unit : units) { // They are in the order of the sources.
            if (check.fileIndex < checked) {
                check.unit = unit;
                check.scan(new TreePath(unit), null);
            }
            check.fileIndex++;
        }
        check.uses.stream().limit(MOST_USES).forEach(System.out::println);
    }

    /** Returns the items of a request that are of one of some kinds. */
    static List<String> items(String[] request, String kinds) {
        List<String> items = new ArrayList<>();
        for (String item : request) {
            if (kinds.indexOf(item.charAt(0)) >= 0) {
                items.add(item.substring(1));
            }
        }
        return items;
    }

    /** Returns the words of the build's command that are options of the compiler, and lets it go on after errors. */
    static List<String> options(List<String> words, OptionChecker compiler, OptionChecker manager) {
        List<String> options = new ArrayList<>(Arrays.asList("-cp", System.getenv().getOrDefault("CLASSPATH", ".")));
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            int values = Math.max(compiler.isSupportedOption(word), manager.isSupportedOption(word));
            if (values < 0 || word.startsWith("-J") || word.equals("-Werror")) {
                continue;
            }
            options.add(word);
            if (values > 0 && !word.contains("=") && !word.contains(":") && i + 1 < words.size()) {
                options.add(words.get(++i));
            }
        }
        options.addAll(Arrays.asList("-proc:none", "-XDshould-stop.ifError=FLOW"));
        return options;
    }

    /** Reports whether the sources have "main" in a call, a method reference or a string, as reflection would need it. */
    static boolean mayCallMain(Iterable<? extends CompilationUnitTree> units) {
        Set<String> words = new HashSet<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                if (tree instanceof MethodInvocationTree) {
                    Tree method = ((MethodInvocationTree) tree).getMethodSelect();
                    words.add((method instanceof MemberSelectTree ? ((MemberSelectTree) method).getIdentifier() : method).toString());
                } else if (tree instanceof MemberReferenceTree) {
                    words.add(((MemberReferenceTree) tree).getName().toString());
                } else if (tree instanceof LiteralTree) {
                    words.add(String.valueOf(((LiteralTree) tree).getValue()));
                }
                return super.scan(tree, unused);
            }
        }.scan(units, null);
        return words.contains("main");
    }

    /** Passes over a main method that nothing starts, such as the one with which a student tests a function. */
    @Override
    public Void visitMethod(MethodTree tree, Void unused) {
        boolean neverRuns = entry != null && tree.getName().contentEquals("main")
            && !task.getElements().getAllMembers(entry).contains(trees.getElement(getCurrentPath()));
        return neverRuns ? null : super.visitMethod(tree, unused);
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        // What the compiler has added, such as the type of a "var", has no end in the source.
        boolean isName = tree instanceof IdentifierTree || tree instanceof MemberSelectTree;
        if (tree == null || isName && end(tree) < 0) {
            return null;
        }
        TreePath path = new TreePath(getCurrentPath(), tree);
        if (isName || tree instanceof MemberReferenceTree) {
            checkName(path);
        }
        String keyword = keyword(tree);
        if (keyword != null && names.contains(keyword) && end(tree) >= 0) {
            report(names.indexOf(keyword), trees.getSourcePositions().getStartPosition(unit, tree));
        }
        return super.scan(tree, unused);
    }

    @Override
    public Void visitImport(ImportTree tree, Void unused) {
        String imported = tree.getQualifiedIdentifier().toString();
        boolean isOwn = ownClasses.stream().anyMatch(own -> own != null && (imported + ".").startsWith(own + "."));
        for (int i = 0; i < names.size() && !isOwn; i++) {
            String name = names.get(i);
            if (imported.startsWith(name + ".") && name.contains(".") || endsWithWords(imported, name)) {
                report(i, end(tree) - 1);
            }
        }
        return super.visitImport(tree, unused);
    }

    static String keyword(Tree tree) {
        switch (tree.getKind().name()) {
            case "FOR_LOOP": case "ENHANCED_FOR_LOOP": return "for";
            case "WHILE_LOOP": return "while";
            case "DO_WHILE_LOOP": return "do";
            case "SWITCH": case "SWITCH_EXPRESSION": return "switch";
            case "IF": return "if";
            case "BREAK": return "break";
            case "CONTINUE": return "continue";
            case "TRY": return "try";
            default: return null;
        }
    }

    void checkName(TreePath path) {
        Element element = trees.getElement(path);
        if (element == null || element.asType().getKind() == TypeKind.ERROR || !isInLibrary(element)) {
            return;
        }
        List<String> fullNames = fullNames(element, path);
        List<Element> homes = new ArrayList<>(Arrays.asList(element));
        if (element instanceof ExecutableElement) {
            // A call such as list.stream() leads into a package without naming it.
            homes.add(task.getTypes().asElement(((ExecutableElement) element).getReturnType()));
        }
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            boolean isNamed = fullNames.stream().anyMatch(full -> endsWithWords(full, name));
            if (isNamed || homes.stream().anyMatch(home -> isInPackage(home, name))) {
                report(i, end(path.getLeaf()) - 1);
            }
        }
    }

    /** Reports whether an element is a class, or a member of one, that neither the student nor the teacher has written. */
    boolean isInLibrary(Element element) {
        Element top = element;
        while (top.getEnclosingElement() != null && top.getEnclosingElement().getKind() != ElementKind.PACKAGE) {
            top = top.getEnclosingElement();
        }
        // The members of an array are in a class that has no package, and "class" only looks like a field.
        return top instanceof TypeElement && top.getEnclosingElement() != null && !ownClasses.contains(top)
            && !element.getSimpleName().contentEquals("class");
    }

    boolean isInPackage(Element element, String name) {
        return element != null && name.contains(".") && isInLibrary(element)
            && (task.getElements().getPackageOf(element).getQualifiedName() + ".").startsWith(name + ".");
    }

    /** Returns the name of a class, or that of a member in the class through which it is reached and in each class above that. */
    List<String> fullNames(Element element, TreePath path) {
        List<String> found = new ArrayList<>();
        if (element instanceof TypeElement) {
            found.add(element.toString());
            return found;
        }
        Deque<TypeMirror> types = new ArrayDeque<>();
        types.add(element.getEnclosingElement().asType());
        Tree tree = path.getLeaf();
        Tree receiver = tree instanceof MemberSelectTree ? ((MemberSelectTree) tree).getExpression()
            : tree instanceof MemberReferenceTree ? ((MemberReferenceTree) tree).getQualifierExpression() : null;
        TypeMirror receiverType = receiver == null ? null : trees.getTypeMirror(new TreePath(path, receiver));
        if (receiverType != null) {
            types.add(receiverType);
        }
        while (!types.isEmpty()) {
            TypeMirror type = types.remove();
            if (type.getKind() == TypeKind.DECLARED) {
                found.add(((DeclaredType) type).asElement() + "." + element.getSimpleName());
                types.addAll(task.getTypes().directSupertypes(type));
            }
        }
        return found;
    }

    static boolean endsWithWords(String full, String name) {
        return ("." + full).endsWith("." + name);
    }

    long end(Tree tree) {
        return trees.getSourcePositions().getEndPosition(unit, tree);
    }

    void report(int nameIndex, long position) {
        uses.add("use " + nameIndex + " " + fileIndex + " " + unit.getLineMap().getLineNumber(position));
    }
}
