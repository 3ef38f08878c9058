package odeon;

import java.util.AbstractMap;

/** Stands in for javafx.util.Pair, which solutions written for LeetCode use unimported. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
  public Pair(K key, V value) {
    super(key, value);
  }

  @Override
  public int hashCode() {
    return 31 * java.util.Objects.hashCode(getKey()) + java.util.Objects.hashCode(getValue());
  }
}
