package io.lakestats.interop.spark;

import static io.lakestats.interop.spark.Extended.NO_DICTIONARY;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakestats.interop.spark.Extended.Format;
import io.lakestats.interop.spark.Extended.Table;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Visits and orders are concentrated on a few users, and few users are partners. */
@ExtendWith(Extended.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class JoinOrderTest {
  private static final String WORST_FIRST =
      "SELECT count(*), sum(v.id + o.id) FROM visits v JOIN purchases o ON v.user = o.user JOIN users u ON u.id = o.user WHERE u.plan = 'partner'";
  private static final String THRESHOLD = "spark.sql.autoBroadcastJoinThreshold";

  private final Extended session;

  JoinOrderTest(Extended session) {
    this.session = session;
    view(
        "visits",
        session.analyzed(
            Format.ICEBERG,
            "AS SELECT id, IF(id % 2 = 0, id % 6, id % 1000) user FROM range(0, 4000, 1, 1)"));
    view(
        "purchases",
        session.analyzed(
            Format.DELTA,
            "AS SELECT id, IF(id % 2 = 0, id % 6, id % 1000) user, id % 2 half FROM range(0, 1000, 1, 1)"));
    view(
        "users",
        session.analyzed(
            Format.ICEBERG,
            "AS SELECT CAST(id AS INT) id, IF(id % 100 = 99, 'partner', 'free') plan, STRING(id) code FROM range(0, 1000, 1, 1)"));
  }

  private void view(String name, Table table) {
    session.text("CREATE OR REPLACE TEMPORARY VIEW " + name + " AS SELECT * FROM " + table);
  }

  @Test
  void theSelectiveJoinComesFirstUnlessThatIsSwitchedOff() {
    assertOrder(WORST_FIRST, "o u v", "o u");
    assertThat(
            session.joins(
                WORST_FIRST,
                Map.of(
                    "spark.sql.cbo.enabled", "true", "spark.sql.cbo.joinReorder.enabled", "true")))
        .containsExactly("o u v", "o u");
    assertThat(session.joins(WORST_FIRST, Map.of("spark.lakestats.joinReorder", "false")))
        .containsExactly("o u v", "o v");
    assertThat(session.joins(WORST_FIRST, NO_DICTIONARY)).containsExactly("o u v", "o v");
  }

  @Test
  void anImpliedEqualityJoinsTablesThatNoWrittenOneDoes() {
    assertOrder(
        "SELECT count(*), sum(a.id + b.id) FROM purchases a JOIN visits v ON a.user = v.user JOIN purchases b ON b.user = v.user WHERE a.id < 9 AND b.id BETWEEN 1 AND 3",
        "a b v",
        "a b");
  }

  @Test
  void outerAndSemiJoinsStayAroundTheGroup() {
    assertOrder(
        WORST_FIRST.replace(" WHERE", " LEFT JOIN users w ON w.id = v.id WHERE"),
        "o u v w",
        "o u v",
        "o u");
    assertOrder(
        WORST_FIRST.replace(
            "u.plan = 'partner'", "u.id IN (SELECT id FROM users p WHERE plan = 'partner')"),
        "o u v",
        "o u",
        "u");
  }

  @Test
  void aHintedJoinStaysWhereItIs() {
    String hinted = WORST_FIRST.replace("SELECT", "SELECT /*+ MERGE(u) */");

    assertOrder(hinted, "o u v", "o v");
    assertThat(session.physicalPlan(hinted, Map.of())).contains("SortMergeJoin");
  }

  @Test
  void aConditionThatCanFailSeesNoNewRows() {
    // The first join drops the purchases that the second would divide by zero.
    String query =
        "SELECT count(*) FROM purchases o JOIN visits v ON v.user = o.user AND o.half > v.id % 2 - 1 AND o.half + v.id > v.id JOIN users u ON u.id = o.user AND u.id / o.half > 0 WHERE u.id < 4";
    Map<String, String> strict = Map.of("spark.sql.ansi.enabled", "true");

    assertThat(
            session.joins(
                query.replace(" AND o.half > v.id % 2 - 1 AND o.half + v.id > v.id", ""), strict))
        .containsExactly("o u v", "o v");
    assertThat(session.text(query, strict)).isEqualTo("8");
  }

  @Test
  void aTableWithoutStatisticsLeavesTheOrderAloneAndIsNamed() {
    Table bare = session.create(Format.ICEBERG, "AS SELECT * FROM visits");
    String query = WORST_FIRST.replace("visits", bare.name());

    assertOrder(query, "o u v", "o v");
    assertThat(session.text("EXPLAIN LAKESTATS " + query))
        .contains("No statistics: " + bare, "the rows of " + bare + " are unknown");
  }

  @Test
  void theExplanationHasTheOrderAndTheRowsOfEachJoin() {
    long first =
        session.count(
            "SELECT 1 FROM purchases o JOIN users u ON u.id = o.user WHERE plan = 'partner'");
    long last = session.count(WORST_FIRST.replace("count(*), sum(v.id + o.id)", "1"));

    assertThat(session.text("EXPLAIN LAKESTATS " + WORST_FIRST).lines())
        .anyMatch(
            line -> line.startsWith("Reordered 3 inputs, for " + first + " intermediate rows"))
        .filteredOn(line -> line.contains("INNER JOIN ON"))
        .satisfiesExactly(
            line -> assertThat(line).contains(": " + last + " rows"),
            line -> assertThat(line).contains(": " + first + " rows"));
  }

  @Test
  void aSmallGainIsNotWorthAShuffleOfTwoLargeTables() {
    view(
        "sales", session.analyzed(Format.ICEBERG, "AS SELECT id FROM range(140000, 440000, 1, 1)"));
    view(
        "baskets",
        session.analyzed(
            Format.ICEBERG, "AS SELECT id, id % 1000 user FROM range(0, 200000, 1, 1)"));

    // The users have 90,000 baskets, and only 60,000 baskets have sales.
    assertOrder(
        "SELECT count(*) FROM baskets b JOIN users u ON u.id = b.user JOIN sales s ON s.id = b.id WHERE u.id % 100 < 45",
        "b s u", "b u");
  }

  @Test
  void aLargeResultKeepsThePartitioningThatTheJoinAboveCanUse() {
    view(
        "lines",
        session.analyzed(Format.ICEBERG, "AS SELECT id DIV 10 basket FROM range(0, 150000, 1, 1)"));
    view(
        "refunds",
        session.analyzed(Format.ICEBERG, "AS SELECT id * 2 basket FROM range(0, 7500, 1, 1)"));
    // Refunds first would spare 1,425,000 rows, but the result has 750,000.
    String pairs =
        "FROM lines a JOIN lines b ON a.basket = b.basket JOIN refunds r ON r.basket = a.basket";

    assertThat(session.joins("SELECT count(*) " + pairs, Map.of())).last().isNotEqualTo("a b");
    assertThat(
            session.joins(
                "SELECT count(*) FROM visits v SEMI JOIN (SELECT r.basket "
                    + pairs
                    + ") ON basket = id",
                Map.of()))
        .last()
        .isEqualTo("a b");
  }

  @Test
  void aNegligibleGainIsNotWorthWaitingForAnAggregate() {
    // The better order saves 9 rows, beside 4,000 visits that are read either way.
    String query =
        "SELECT count(*) FROM users u JOIN visits v ON v.id = u.id JOIN (%s) o ON o.id = u.id WHERE length(u.code) = 1";
    String few = "SELECT id FROM purchases o WHERE o.user = 7";

    assertOrder(query.formatted(few), "o u v", "o u");
    assertOrder(query.formatted(few + " GROUP BY id"), "o u v", "u v");
  }

  @Test
  void noBroadcastOfSmallTablesWaitsForAnother() {
    List<String> plan = session.physicalPlan(WORST_FIRST, Map.of()).lines().toList();

    assertThat(plan).filteredOn(line -> line.contains("BroadcastExchange")).hasSize(2);
    int broadcastDepth = Integer.MAX_VALUE;
    for (String line : plan) {
      int depth = line.length() - line.replaceFirst("^[ :+-]*", "").length();
      if (depth > broadcastDepth) {
        assertThat(line).doesNotContain("Join");
      } else {
        broadcastDepth = line.contains("BroadcastExchange") ? depth : Integer.MAX_VALUE;
      }
    }
  }

  @Test
  void whatIsSurelySmallIsBroadcastAndSparksOwnBroadcastsStay() {
    String join = "SELECT v.id, u.code FROM visits v JOIN users u ON u.id = v.user WHERE ";
    for (String adaptive : List.of("false", "true")) {
      Map<String, String> low = Map.of(THRESHOLD, "1000", "spark.sql.adaptive.enabled", adaptive);

      assertThat(session.physicalPlan(join + "plan = 'partner'", low))
          .contains("BroadcastHashJoin");
      assertThat(session.physicalPlan(join + "plan = 'free'", low)).contains("SortMergeJoin");
      assertThat(session.spark.sql(join + "plan = 'partner'", low).count())
          .isEqualTo(session.count(join + "plan = 'partner'"));
    }
    // The files of these 1,000 rows are under the threshold, and the rows in memory over it.
    assertThat(
            session.physicalPlan(
                "SELECT * FROM visits v JOIN purchases o USING (user)", Map.of(THRESHOLD, "20000")))
        .contains("BroadcastHashJoin");
  }

  @ParameterizedTest
  @EnumSource
  void partitionsAreStillPrunedAfterReordering(Format format) {
    Table facts =
        session.analyzed(
            format,
            "PARTITIONED BY (p) AS SELECT id, id % 6 user, id % 4 p FROM range(0, 400, 1, 1)");
    Table labels =
        session.analyzed(
            format, "AS SELECT id p, CONCAT('p', id % 2) label FROM range(0, 3000, 1, 1)");
    String query =
        "SELECT count(*), sum(f.id) FROM %s f JOIN visits v ON v.user = f.user JOIN %s l ON l.p = f.p WHERE label = 'p1'"
            .formatted(facts, labels);

    assertOrder(query, "f l v", "f l");
    assertThat(session.physicalPlan(query, Map.of())).contains("IN dynamicpruning");
  }

  private void assertOrder(String query, String... joins) {
    assertThat(session.joins(query, Map.of())).containsExactly(joins);
    assertThat(session.text(query))
        .isEqualTo(session.text(query, NO_DICTIONARY))
        .doesNotStartWith("0");
  }
}
