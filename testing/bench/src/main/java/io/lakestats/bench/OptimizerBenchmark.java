package io.lakestats.bench;

import static io.lakestats.peers.SqlQuoting.sparkName;
import static io.lakestats.peers.SqlQuoting.sparkString;
import static java.util.Objects.requireNonNull;

import io.lakestats.api.ImportOptions;
import io.lakestats.api.ImportOptions.Format;
import io.lakestats.api.Lakestats;
import io.lakestats.peers.DuckDb;
import io.lakestats.peers.EngineEstimate;
import io.lakestats.peers.Spark;
import io.lakestats.peers.SparkLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs a workload in one Spark, turn by turn as Spark comes and with the dictionary set. */
final class OptimizerBenchmark implements AutoCloseable {
  private static final String DICTIONARY = "spark.lakestats.dictionary";
  private static final long TINY_BYTES = 50_000;

  private final Workload workload;
  private final Spark spark;
  private final List<Map<String, String>> sides;

  /** The folder keeps the tables and the dictionary for later runs. */
  OptimizerBenchmark(Workload workload, Format format, SparkLine line, Path jar, Path folder)
      throws IOException {
    this.workload = workload;
    spark = Spark.startWithLakestats(line, Spark.Tuning.BENCHMARK, folder, jar, Map.of());
    String dictionary = folder.resolve("stats.db").toString();
    sides =
        List.of(Map.of(), Map.of(DICTIONARY, dictionary, "spark.lakestats.lookupSeconds", "120"));
    workload
        .generators()
        .forEach((table, query) -> write(workload.parquet().resolve(table), query));
    try (Lakestats lakestats = Lakestats.open(dictionary)) {
      for (Path files : Folders.children(workload.parquet())) {
        String name = files.getFileName().toString();
        Path table =
            format == Format.DELTA
                ? folder.resolve("delta").resolve(name)
                : Spark.icebergFolder(folder, name);
        lakestats.importFiles(
            List.of(readable(files, folder.resolve("rewritten").resolve(name)).toString()),
            table.toString(),
            ImportOptions.defaults().withFormat(format));
        lakestats.analyze(table.toString());
        spark.sql(
            "CREATE TEMPORARY VIEW %s AS SELECT * FROM %s"
                .formatted(
                    name,
                    format == Format.DELTA ? "delta." + sparkName(table) : "iceberg." + name));
      }
    }
  }

  // Spark 3.5's vectorized reader refuses DuckDB's padding in a page of under 256 values.
  private Path readable(Path files, Path copy) throws IOException {
    if (Folders.children(files).stream().anyMatch(file -> file.toFile().length() > TINY_BYTES)) {
      return files;
    }
    write(copy, "SELECT * FROM parquet." + sparkName(files));
    return copy;
  }

  private void write(Path files, String query) {
    if (!Files.exists(files.resolve("_SUCCESS"))) {
      spark.sql(
          "INSERT OVERWRITE DIRECTORY " + sparkString(files) + " USING parquet " + query,
          Map.of("spark.sql.parquet.enableVectorizedReader", "false"));
    }
  }

  /**
   * Compares the true intermediate rows of Spark's orders with those of the best. Runs no query.
   */
  void printOrders(List<CountedJoin> joins, DuckDb duck) throws SQLException {
    for (int side = 0; side < 2; side++) {
      List<Double> ratios = new ArrayList<>();
      for (CountedJoin join : joins) {
        double rows = 0;
        for (EngineEstimate node : spark.estimate(join.counting(), sides.get(side))) {
          if (node.node().equals("Join") && !node.tables().equals(join.whole().aliases())) {
            rows += join.rows(node.tables(), duck);
          }
        }
        // An order that uses an implied equality can beat the best of the listed ones.
        ratios.add(Math.max(1, (rows + 1) / (join.leastIntermediateRows() + 1)));
      }
      print(
          "Intermediate rows %s: %.3f times the best order's (geometric mean), at worst %.1f; %d of %d queries over 10 times",
          side == 0 ? "without" : "with",
          Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow()),
          Collections.max(ratios),
          ratios.stream().filter(ratio -> ratio > 10).count(),
          ratios.size());
    }
  }

  /** Measures each query when it loads its statistics, when they are loaded, and once more. */
  void printPlanning() {
    workload.queries().values().forEach(query -> spark.plan(query, sides.get(1)));
    // Under another name a dictionary has an estimator of its own, which has loaded nothing.
    String dictionary =
        requireNonNull(sides.get(1).get(DICTIONARY)).replace("/stats.db", "/./stats.db");
    Map<String, String> fresh = new HashMap<>(sides.get(1));
    fresh.put(DICTIONARY, dictionary);
    printPlanning("With statistics to load, a", fresh);
    spark.forgetEstimates(dictionary);
    printPlanning("A new", fresh);
    printPlanning("A repeated", fresh);
  }

  private void printPlanning(String kind, Map<String, String> ours) {
    List<Map.Entry<String, Double>> added =
        workload.queries().entrySet().stream()
            .map(query -> Map.entry(query.getKey(), addedPlanning(query.getValue(), ours)))
            .sorted(Map.Entry.comparingByValue())
            .toList();
    Map.Entry<String, Double> worst = added.get(added.size() - 1);
    print(
        "%s query takes %.0f ms longer to plan at the median, and %.0f ms at worst (%s)",
        kind,
        1000 * added.get(added.size() / 2).getValue(),
        1000 * worst.getValue(),
        worst.getKey());
  }

  private double addedPlanning(String query, Map<String, String> ours) {
    // Delta compiles code to choose a query's files, which would count against whoever is first.
    spark.plan(query, Map.of());
    return planning(query, ours) - planning(query, Map.of());
  }

  private double planning(String query, Map<String, String> settings) {
    return (Double) requireNonNull(spark.plan(query, settings).values("seconds").get(0));
  }

  /**
   * Prints the totals of each query's least time. A query that looks slower then runs some more
   * rounds, which tell noise from a worse plan and leave the totals alone.
   */
  void printTimes(int runs, int moreRuns, int limitSeconds) {
    double[] wall = new double[2];
    double[] cpu = new double[2];
    boolean weStart = false;
    // Whoever ran first would pay for Spark's start and for opening the tables.
    workload.queries().values().stream()
        .findFirst()
        .ifPresent(
            query -> new QueryRace(spark, query, sides.get(1), limitSeconds, false).runRound());
    for (Map.Entry<String, String> query : workload.queries().entrySet()) {
      weStart = !weStart;
      QueryRace race = new QueryRace(spark, query.getValue(), sides.get(1), limitSeconds, weStart);
      IntStream.range(0, runs).forEach(run -> race.runRound());
      System.err.println(query.getKey() + ": " + race);
      wall[0] += race.without.wall;
      wall[1] += race.with.wall;
      cpu[0] += race.without.cpu;
      cpu[1] += race.with.cpu;
      for (int run = 0; run < moreRuns && race.isNotablySlower(); run++) {
        race.runRound();
      }
      if (race.hasDifferentResults()) {
        throw new IllegalStateException(query.getKey() + " gave different results");
      }
      if (race.without.isCutOff || race.with.isCutOff) {
        print("Cut off: %s, %s", query.getKey(), race);
      }
      if (race.isNotablySlower()) {
        print(
            "Over 20%% slower, with %s plan: %s, %s",
            race.hasSamePlans() ? "the same" : "another", query.getKey(), race);
      }
    }
    print(
        "%d queries: %.1f s without and %.1f s with, a speed-up of %.2f; CPU %.1f and %.1f s",
        workload.queries().size(), wall[0], wall[1], wall[0] / wall[1], cpu[0], cpu[1]);
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  @Override
  public void close() {
    spark.close();
  }
}
