package odeon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;

/** Runs a Java solution of a function problem. docs/judge.md describes the protocol. */
public final class Harness {
  private static final int MAX_FRAMES = 8;

  private final BufferedReader requests =
      new BufferedReader(new InputStreamReader(new FileInputStream("/dev/fd/3"), UTF_8));
  private final OutputStream replies = new FileOutputStream("/dev/fd/4");
  private final String[] header = requests.readLine().split(" ");
  private final String name = header[0];
  private final String inPlace = header[1];
  private final String answerType = header[2];
  private final String[] parameterTypes = Arrays.copyOfRange(header, 3, header.length);

  private Harness() throws IOException {}

  public static void main(String[] arguments) throws Exception {
    try {
      new Harness().serve();
    } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
      describe(thrown.getCause());
    } catch (Throwable thrown) {
      describe(thrown);
    }
  }

  private void serve() throws Exception {
    Method method = findMethod();
    if (method == null) {
      System.err.println(
          "There must be a class Solution with a method " + name + " that takes ("
              + String.join(", ", parameterTypes) + "). TreeNode and ListNode are already defined.");
      reply("unfit");
      return;
    }
    Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
    constructor.setAccessible(true);
    method.setAccessible(true);
    Type[] types = method.getGenericParameterTypes();

    reply("ready");
    for (String line; (line = requests.readLine()) != null; ) {
      if (line.isEmpty()) {
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        System.setOut(new PrintStream(new BufferedOutputStream(out), false, UTF_8));
        continue;
      }
      Json test = new Json(line);
      Object[] values = new Object[types.length];
      for (int index = 0; index < values.length && test.nextElement(); index++) {
        values[index] = test.read(parameterTypes[index], types[index]);
      }
      Object result = method.invoke(constructor.newInstance(), values);
      if (!inPlace.equals("-")) result = values[Integer.parseInt(inPlace)];
      StringBuilder answer = new StringBuilder();
      Json.write(answer, answerType, result);
      reply(answer.toString());
    }
  }

  /** Of overloads that fit, a public one wins. */
  private Method findMethod() {
    Method found = null;
    try {
      for (Method method : Class.forName("Solution").getDeclaredMethods()) {
        if (!method.getName().equals(name) || !fits(method.getParameterTypes())) continue;
        if (found == null || Modifier.isPublic(method.getModifiers())) found = method;
      }
    } catch (ClassNotFoundException missing) {
      return null;
    }
    return found;
  }

  private boolean fits(Class<?>[] types) {
    if (types.length != parameterTypes.length) return false;
    for (int index = 0; index < types.length; index++) {
      Class<?> type = types[index];
      String wanted = parameterTypes[index];
      boolean isSequence = type.isArray() || Iterable.class.isAssignableFrom(type);
      if (isSequence != wanted.endsWith("[]")) return false;
      if ((type == TreeNode.class) != wanted.equals("tree")) return false;
      if ((type == ListNode.class) != wanted.equals("list")) return false;
    }
    return true;
  }

  private void reply(String line) throws IOException {
    replies.write(line.concat("\n").getBytes(UTF_8));
  }

  private static void describe(Throwable thrown) {
    System.err.println(thrown);
    int shown = 0;
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if ("Solution.java".equals(frame.getFileName()) && shown++ < MAX_FRAMES) {
        System.err.println("    at " + frame);
      }
    }
    Runtime.getRuntime().halt(1);
  }
}
