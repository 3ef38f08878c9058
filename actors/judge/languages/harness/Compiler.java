import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.util.*;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.*;

/**
 * Compiles Java sources in memory, and writes a jar to standard output. A public class may have any
 * name. The arguments are "function" or "stdin", and the files.
 */
public final class Compiler extends ClassLoader {
  private static final int MAX_ERRORS = 5;
  // On the first line, so that the solution's line numbers stay its own.
  private static final String IMPLICIT_IMPORTS =
      "import odeon.*; import java.io.*; import java.math.*; import java.util.*;"
          + " import java.util.concurrent.*; import java.util.concurrent.atomic.*;"
          + " import java.util.function.*; import java.util.regex.*; import java.util.stream.*; ";

  private final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

  private static final class Source extends SimpleJavaFileObject {
    final String prefix;
    final String text;

    Source(String name, String prefix) throws IOException {
      super(URI.create("source:///" + name), Kind.SOURCE);
      this.prefix = prefix;
      try (InputStream file = new FileInputStream(name)) {
        String whole = new String(file.readAllBytes(), UTF_8);
        text = whole.startsWith("\uFEFF") ? whole.substring(1) : whole;
      }
    }

    @Override
    public CharSequence getCharContent(boolean ignoreErrors) {
      return prefix + text;
    }

    @Override
    public boolean isNameCompatible(String name, Kind kind) {
      return !name.endsWith("-info");
    }
  }

  private final class Outputs extends ForwardingJavaFileManager<JavaFileManager> {
    Outputs(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject source) {
      return new SimpleJavaFileObject(URI.create("class:///output"), kind) {
        @Override
        public OutputStream openOutputStream() {
          classes.put(name, new ByteArrayOutputStream());
          return classes.get(name);
        }
      };
    }
  }

  public static void main(String[] arguments) throws Exception {
    boolean isFunction = arguments[0].equals("function");
    List<Source> sources = new ArrayList<>();
    for (int index = 1; index < arguments.length; index++) {
      sources.add(new Source(arguments[index], isFunction ? IMPLICIT_IMPORTS : ""));
    }
    Compiler compiler = new Compiler();
    if (!compiler.compile(sources, isFunction)) System.exit(1);
    compiler.writeJar(isFunction ? "Solution" : compiler.findMainClass());
  }

  private boolean compile(List<Source> sources, boolean isFunction) {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options =
        List.of("-proc:none", "-nowarn", "-XDstringConcat=inline", "-Xmaxerrs", "" + MAX_ERRORS,
            "-classpath", isFunction ? "/kit/harness.jar" : "/tmp");
    Outputs outputs = new Outputs(javac.getStandardFileManager(found, null, UTF_8));
    boolean succeeded = javac.getTask(null, outputs, found, options, null, sources).call();
    for (Diagnostic<? extends JavaFileObject> one : found.getDiagnostics()) {
      if (one.getKind() == Diagnostic.Kind.ERROR) report(one);
    }
    return succeeded;
  }

  private static void report(Diagnostic<? extends JavaFileObject> error) {
    if (!(error.getSource() instanceof Source source)) {
      System.err.println("error: " + error.getMessage(null));
      return;
    }
    long line = error.getLineNumber();
    String place = source.getName().substring(1) + ":" + line;
    System.err.println(place + ": error: " + error.getMessage(null));
    System.err.println(source.text.lines().skip(Math.max(0, line - 1)).findFirst().orElse(""));
  }

  /** Of the classes with a main method, a public one wins. None of their code runs here. */
  private String findMainClass() throws ClassNotFoundException {
    String found = null;
    for (String name : classes.keySet()) {
      Class<?> candidate = findLoadedClass(name) != null ? findLoadedClass(name) : findClass(name);
      try {
        int modifiers = candidate.getDeclaredMethod("main", String[].class).getModifiers();
        boolean isBetter = found == null || Modifier.isPublic(candidate.getModifiers());
        if (Modifier.isStatic(modifiers) && isBetter) found = name;
      } catch (NoSuchMethodException absent) {
        continue;
      }
    }
    if (found == null) {
      System.err.println("error: no class has a method public static void main(String[])");
      System.exit(1);
    }
    return found;
  }

  private Compiler() {
    super(ClassLoader.getPlatformClassLoader());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!classes.containsKey(name)) throw new ClassNotFoundException(name);
    byte[] code = classes.get(name).toByteArray();
    return defineClass(name, code, 0, code.length);
  }

  private void writeJar(String mainClass) throws IOException {
    try (ZipOutputStream jar = new ZipOutputStream(System.out)) {
      jar.putNextEntry(entry("META-INF/MANIFEST.MF"));
      jar.write(("Main-Class: " + mainClass + "\n").getBytes(UTF_8));
      for (Map.Entry<String, ByteArrayOutputStream> one : classes.entrySet()) {
        jar.putNextEntry(entry(one.getKey().replace('.', '/') + ".class"));
        one.getValue().writeTo(jar);
      }
    }
  }

  /** With a time of its own, it does not make Java load the time zones. */
  private static ZipEntry entry(String name) {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(java.time.LocalDateTime.of(2000, 1, 1, 0, 0));
    return entry;
  }
}
