package odeon;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/** Reads one test, which has no white space, as the types that the solution's method takes. */
final class Json {
  private static final int MAX_NODES = 2_000_000;

  private final String text;
  private int at = 0;

  Json(String text) {
    this.text = text;
  }

  /** Steps over the bracket or comma before an element. False, after the bracket, at the end. */
  boolean nextElement() {
    if (text.startsWith("[]", at)) at++;
    return text.charAt(at++) != ']';
  }

  /** `name` is the type in the problem's signature, and `type` that in the method's. */
  Object read(String name, Type type) {
    switch (name) {
      case "int":
      case "long":
        long number = Long.parseLong(token());
        if (type == long.class || type == Long.class || name.equals("long")) return number;
        return (int) number;
      case "double":
        return Double.parseDouble(token());
      case "bool":
        return token().equals("true");
      case "char":
        return string().charAt(0);
      case "string":
        return string();
      case "list":
        return list();
      case "tree":
        return tree();
      default:
        return array(name.substring(0, name.length() - 2), type);
    }
  }

  private Object array(String elementName, Type type) {
    Class<?> component = erased(type).getComponentType();
    Type element = component == null ? Object.class : component;
    if (type instanceof ParameterizedType list) element = list.getActualTypeArguments()[0];
    if (type instanceof GenericArrayType array) element = array.getGenericComponentType();

    List<Object> values = new ArrayList<>();
    while (nextElement()) values.add(read(elementName, element));
    if (component == null) return values;
    Object array = Array.newInstance(component, values.size());
    for (int index = 0; index < values.size(); index++) Array.set(array, index, values.get(index));
    return array;
  }

  private static Class<?> erased(Type type) {
    if (type instanceof ParameterizedType list) return erased(list.getRawType());
    if (type instanceof GenericArrayType array) {
      return erased(array.getGenericComponentType()).arrayType();
    }
    return type instanceof Class<?> plain ? plain : Object.class;
  }

  private String token() {
    int start = at;
    while (text.charAt(at) != ',' && text.charAt(at) != ']') at++;
    return text.substring(start, at);
  }

  private String string() {
    StringBuilder value = new StringBuilder();
    for (at++; text.charAt(at) != '"'; at++) {
      if (text.charAt(at) != '\\') {
        value.append(text.charAt(at));
      } else if (text.charAt(++at) == 'u') {
        value.append((char) Integer.parseInt(text, at + 1, at + 5, 16));
        at += 4;
      } else {
        value.append(text.charAt(at) == 'n' ? '\n' : text.charAt(at));
      }
    }
    at++;
    return value.toString();
  }

  private ListNode list() {
    ListNode before = new ListNode();
    for (ListNode last = before; nextElement(); last = last.next) {
      last.next = new ListNode(Integer.parseInt(token()));
    }
    return before.next;
  }

  private TreeNode tree() {
    List<TreeNode> nodes = new ArrayList<>();
    while (nextElement()) {
      String value = token();
      nodes.add(value.equals("null") ? null : new TreeNode(Integer.parseInt(value)));
    }
    int child = 1;
    for (TreeNode node : nodes) {
      if (node != null && child < nodes.size()) node.left = nodes.get(child++);
      if (node != null && child < nodes.size()) node.right = nodes.get(child++);
    }
    return nodes.isEmpty() ? null : nodes.get(0);
  }

  static void write(StringBuilder out, String name, Object value) {
    if (name.equals("list")) {
      write(out, "int[]", valuesOf((ListNode) value));
    } else if (name.equals("tree")) {
      write(out, "int[]", valuesOf((TreeNode) value));
    } else if (value instanceof String || value instanceof Character) {
      writeString(out, value.toString());
    } else if (value instanceof java.util.Collection<?> values) {
      write(out, name, values.toArray());
    } else if (value != null && value.getClass().isArray()) {
      String element = name.endsWith("[]") ? name.substring(0, name.length() - 2) : name;
      out.append('[');
      for (int index = 0; index < Array.getLength(value); index++) {
        if (index > 0) out.append(',');
        write(out, element, Array.get(value, index));
      }
      out.append(']');
    } else {
      out.append(value);
    }
  }

  private static void writeString(StringBuilder out, String value) {
    out.append('"');
    for (char unit : value.toCharArray()) {
      if (unit < ' ' || Character.isSurrogate(unit)) {
        out.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
        continue;
      }
      if (unit == '"' || unit == '\\') out.append('\\');
      out.append(unit);
    }
    out.append('"');
  }

  private static List<Integer> valuesOf(ListNode node) {
    List<Integer> values = new ArrayList<>();
    for (; node != null; node = node.next) {
      if (values.size() > MAX_NODES) throw new Error("the list that you returned has a cycle");
      values.add(node.val);
    }
    return values;
  }

  private static List<Integer> valuesOf(TreeNode root) {
    List<TreeNode> nodes = new ArrayList<>();
    List<Integer> values = new ArrayList<>();
    nodes.add(root);
    for (int index = 0; index < nodes.size(); index++) {
      if (index > MAX_NODES) throw new Error("the tree that you returned has a cycle");
      TreeNode node = nodes.get(index);
      if (node == null) continue;
      while (values.size() < index) values.add(null);
      values.add(node.val);
      nodes.add(node.left);
      nodes.add(node.right);
    }
    return values;
  }
}
