package io.lakestats.core.internal.estimate.relation;

import io.lakestats.core.Value;
import io.lakestats.core.internal.estimate.model.ValueSet;
import io.lakestats.core.internal.estimate.model.ValueSet.Range;
import io.lakestats.core.internal.expression.SqlOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column's values in {@link #ROWS} rows drawn at random. All columns of one {@link RowSource}
 * have the same rows, and those of different sources are independent. Not thread-safe.
 */
public final class Draws {
  /** Enough for a selectivity of 5% to have a standard error of a tenth of itself. */
  public static final int ROWS = 2000;

  private final List<@Nullable Value> values;
  private final double domain;
  private final Optional<Origin> origin;
  private @Nullable List<Value> sorted;

  private record Extremes(Value least, Value greatest) {
    boolean enclose(Value value) {
      return SqlOrder.compare(least, value) <= 0 && SqlOrder.compare(value, greatest) <= 0;
    }
  }

  private Draws(List<@Nullable Value> values, double domain, Optional<Origin> origin) {
    this.values = values;
    this.domain = domain;
    this.origin = origin;
  }

  /** Takes the value of each row. */
  public static Draws of(IntFunction<@Nullable Value> valueOfRow, double domain) {
    List<@Nullable Value> values = new ArrayList<>(ROWS);
    for (int row = 0; row < ROWS; row++) {
      values.add(valueOfRow.apply(row));
    }
    return new Draws(values, domain, Optional.empty());
  }

  public static Draws unknown(double domain) {
    return new Draws(List.of(), domain, Optional.empty());
  }

  /** Returns the value of each row, or none where nothing is known of them. */
  public List<@Nullable Value> values() {
    return values;
  }

  /** Returns the distinct values between the least and the greatest, before any filter or join. */
  public double domain() {
    return domain;
  }

  /** Returns the table's column that all its values come from. */
  public Optional<Origin> origin() {
    return origin;
  }

  public Draws withOrigin(Optional<Origin> column) {
    return withSameValues(domain, column);
  }

  Draws withDomain(double distinct) {
    return withSameValues(distinct, origin);
  }

  private Draws withSameValues(double distinct, Optional<Origin> column) {
    Draws same = new Draws(values, distinct, column);
    same.sorted = sorted;
    return same;
  }

  /** Returns the values of other rows, with the part of the domain that their range leaves. */
  Draws ofRows(int[] rows) {
    if (!isKnown()) {
      return this;
    }
    Draws chosen = of(row -> at(rows[row]), domain);
    return chosen.withSameValues(Math.max(1, domain * shareWithin(chosen)), origin);
  }

  /** Returns the values from the least to the greatest that was drawn. */
  ValueSet range() {
    return extremes()
        .map(drawn -> ValueSet.of(Range.closed(drawn.least, drawn.greatest)))
        .orElse(ValueSet.NOT_NULL);
  }

  private Optional<Extremes> extremes() {
    return known()
        .min(SqlOrder::compare)
        .map(least -> new Extremes(least, known().max(SqlOrder::compare).orElseThrow()));
  }

  private Stream<Value> known() {
    return values.stream().filter(Objects::nonNull);
  }

  /**
   * Returns {@link #ROWS} indexes below a count, each about equally often, in a repeatable order.
   */
  public static int[] indexes(int count, String seed) {
    int[] indexes = new int[ROWS];
    SplittableRandom random = new SplittableRandom(seed.hashCode());
    for (int row = 0; row < ROWS; row++) {
      int other = random.nextInt(row + 1);
      indexes[row] = indexes[other];
      indexes[other] = (int) ((row + 0.5) * count / ROWS);
    }
    return indexes;
  }

  /**
   * Returns the domain of several columns together: the largest, and the others' parts beyond its
   * range.
   */
  public static double unitedDomain(List<Draws> columns) {
    Draws largest =
        columns.stream().max(Comparator.comparingDouble(Draws::domain)).orElse(unknown(1));
    return largest.domain
        + columns.stream()
            .mapToDouble(other -> other.domain * (1 - other.shareWithin(largest)))
            .sum();
  }

  /**
   * Returns the share of its values that lie within another column's range; 1 if that is not known.
   */
  public double shareWithin(Draws other) {
    return known()
        .findFirst()
        .flatMap(own -> other.extremes().filter(theirs -> SqlOrder.canCompare(own, theirs.least)))
        .map(theirs -> (known().filter(theirs::enclose).count() + 0.5) / (known().count() + 0.5))
        .orElse(1.0);
  }

  public boolean isKnown() {
    return !values.isEmpty();
  }

  public @Nullable Value at(int row) {
    return values.get(row);
  }

  /** Returns the values that are not null, in ascending order. */
  public List<Value> sorted() {
    if (sorted == null) {
      sorted = known().sorted(SqlOrder::compare).toList();
    }
    return sorted;
  }

  /**
   * Returns the number of distinct values if few can be missing. The share of rows whose value was
   * not drawn is about that of the values drawn once (Good, Biometrika 40, 1953).
   */
  public OptionalInt distinctIfAllSeen() {
    Map<@Nullable Value, Integer> counts = new HashMap<>();
    values.forEach(value -> counts.merge(value, 1, Integer::sum));
    long once = counts.values().stream().filter(count -> count == 1).count();
    return isKnown() && once < ROWS / 20
        ? OptionalInt.of(counts.size() + (int) once)
        : OptionalInt.empty();
  }
}
