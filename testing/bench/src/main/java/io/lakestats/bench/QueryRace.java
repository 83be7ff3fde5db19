package io.lakestats.bench;

import io.lakestats.peers.Rows;
import io.lakestats.peers.Spark;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One query, run in turns as Spark comes and with the dictionary set. */
final class QueryRace {
  private static final double NOTABLY_SLOWER = 1.2;

  final Side without;
  final Side with;

  private final Spark spark;
  private final String query;
  private final Set<List<String>> results = new HashSet<>();
  private boolean isOurTurn;

  /** The least seconds so far. A run that reaches the limit counts as that, and is the last. */
  static final class Side {
    double wall = Double.MAX_VALUE;
    double cpu = Double.MAX_VALUE;
    boolean isCutOff;

    private final Map<String, String> settings;

    private Side(Map<String, String> settings, int limitSeconds) {
      this.settings = new HashMap<>(settings);
      this.settings.put(Spark.TIME_LIMIT, Integer.toString(limitSeconds));
    }
  }

  QueryRace(
      Spark spark, String query, Map<String, String> ours, int limitSeconds, boolean weStart) {
    this.spark = spark;
    this.query = query;
    without = new Side(Map.of(), limitSeconds);
    with = new Side(ours, limitSeconds);
    isOurTurn = weStart;
  }

  /** Runs each side once. Who goes first alternates, since the second finds code compiled. */
  void runRound() {
    (isOurTurn ? List.of(with, without) : List.of(without, with)).forEach(this::run);
    isOurTurn = !isOurTurn;
  }

  boolean isNotablySlower() {
    return with.wall > NOTABLY_SLOWER * without.wall;
  }

  /** If so, a difference in time is noise, or the time of planning. */
  boolean hasSamePlans() {
    return planWithoutIds(with).equals(planWithoutIds(without));
  }

  private String planWithoutIds(Side side) {
    return String.valueOf(spark.plan(query, side.settings).values("plan").get(0))
        .replaceAll("(#|plan_id=)\\d+", "");
  }

  boolean hasDifferentResults() {
    return results.size() > 1;
  }

  private void run(Side side) {
    if (side.isCutOff) {
      return;
    }
    long start = System.nanoTime();
    Duration before = spark.cpuTime();
    Optional<Rows> rows = rowsUnlessCutOff(side.settings);
    side.wall = Math.min(side.wall, Measurement.secondsSince(start));
    side.cpu = Math.min(side.cpu, spark.cpuTime().minus(before).toMillis() / 1e3);
    side.isCutOff = rows.isEmpty();
    rows.map(QueryRace::comparable).ifPresent(results::add);
  }

  private Optional<Rows> rowsUnlessCutOff(Map<String, String> settings) {
    try {
      return Optional.of(spark.sql(query, settings));
    } catch (IllegalStateException failed) {
      if (String.valueOf(failed.getMessage()).contains("cancellation of all jobs")) {
        return Optional.empty();
      }
      throw failed;
    }
  }

  // Ties come in any order, and sums of doubles depend on the order of their terms.
  private static List<String> comparable(Rows rows) {
    return IntStream.range(0, rows.count())
        .mapToObj(
            row ->
                rows.columns().stream()
                    .map(
                        column ->
                            column.values().get(row) instanceof Double real
                                ? String.format(Locale.ROOT, "%.9g", real)
                                : String.valueOf(column.values().get(row)))
                    .collect(Collectors.joining("|")))
        .sorted()
        .toList();
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.2f s without, %.2f s with; CPU %.2f and %.2f s",
        without.wall,
        with.wall,
        without.cpu,
        with.cpu);
  }
}
