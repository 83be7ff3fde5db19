package io.lakestats.spark.internal.table;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An object of the session's Iceberg, reached by reflection. That may be any release, and the jar's
 * own classes of Iceberg have other names.
 */
record Foreign(Object target) {
  // Planning makes hundreds of calls, and getMethods copies every method each time.
  private static final ClassValue<Map<String, List<Method>>> METHODS_BY_NAME =
      new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
          return Stream.of(type.getMethods()).collect(Collectors.groupingBy(Method::getName));
        }
      };

  /** Returns a class of the same copy of Iceberg, for its static methods. */
  Foreign type(String simpleName) {
    try {
      return new Foreign(
          Class.forName(
              "org.apache.iceberg." + simpleName, true, target.getClass().getClassLoader()));
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("The session's Iceberg has no " + simpleName, e);
    }
  }

  /** Tells whether the object is of a class of this simple name, or of a subclass. */
  static boolean isA(Object object, String simpleName) {
    return Stream.<Class<?>>iterate(object.getClass(), Objects::nonNull, Class::getSuperclass)
        .anyMatch(type -> type.getSimpleName().equals(simpleName));
  }

  boolean has(String method) {
    return METHODS_BY_NAME.get(target.getClass()).containsKey(method);
  }

  Foreign get(String method, Object... arguments) {
    return call(method, arguments)
        .orElseThrow(() -> new IllegalStateException("Iceberg's " + method + " gave null"));
  }

  /** Returns nothing for null, and passes unchecked exceptions on as they are. */
  Optional<Foreign> call(String name, Object... arguments) {
    Class<?> type = target instanceof Class<?> given ? given : target.getClass();
    Object[] plain =
        Stream.of(arguments)
            .map(one -> one instanceof Foreign wrapped ? wrapped.target : one)
            .toArray();
    Method method =
        METHODS_BY_NAME.get(type).getOrDefault(name, List.of()).stream()
            .filter(one -> accepts(one, plain))
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(type + " has no method " + name));
    try {
      // The method is public, but its class may not be.
      method.trySetAccessible();
      return Optional.ofNullable(method.invoke(target, plain)).map(Foreign::new);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException own
          ? own
          : new IllegalStateException("Iceberg's " + name + " failed", e);
    }
  }

  private static boolean accepts(Method method, Object[] arguments) {
    Class<?>[] types = method.getParameterTypes();
    return types.length == arguments.length
        && IntStream.range(0, types.length)
            .allMatch(
                i -> MethodType.methodType(types[i]).wrap().returnType().isInstance(arguments[i]));
  }

  List<Foreign> items() {
    return ((Collection<?>) target).stream().map(Foreign::new).toList();
  }

  @Override
  public String toString() {
    return target.toString();
  }
}
