package io.lakestats.spark.internal.optimizer;

import io.lakestats.core.Estimate;
import io.lakestats.core.internal.estimate.JoinGroup;
import io.lakestats.core.internal.estimate.PlanEstimator;
import io.lakestats.core.internal.estimate.model.RowCountEstimate;
import io.lakestats.core.internal.estimate.plan.Plan;
import io.lakestats.core.internal.expression.Trees;
import io.lakestats.spark.internal.order.JoinGraph;
import io.lakestats.spark.internal.order.JoinSearch;
import io.lakestats.spark.internal.order.JoinTree;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The order for a group of inner joins.
 *
 * @param rows those of each of its joins but the last, by their inputs
 * @param reason a sentence for the user
 */
record OrderDecision(JoinTree order, Map<Long, RowCountEstimate> rows, String reason) {
  // The factors by which the written order must be worse: guesses, the first about the error of a
  // good estimate, the second where a default stands in for a condition, or the best order
  // shuffles more rows than it saves.
  private static final double CLEAR_GAIN = 1.1;
  private static final double CLEAR_GAIN_IN_DOUBT = 2;

  // A guess at how many rows pass through a join while one is shuffled and sorted.
  private static final double SHUFFLE_COST = 4;

  // A guess at the share of the inputs' rows below which a saving cannot be felt.
  private static final double NEGLIGIBLE_SHARE = 0.01;

  /**
   * All that a decision depends on.
   *
   * @param hasSlowInput whether an input is itself the result of a join or an aggregate
   * @param feedsJoin whether the group's rows go straight into another join
   */
  record Question(
      List<Plan> inputs,
      List<io.lakestats.core.internal.expression.Expression> conditions,
      JoinGraph graph,
      JoinTree written,
      boolean hasSlowInput,
      boolean feedsJoin) {}

  static OrderDecision of(Question question, PlanEstimator estimator) {
    JoinGroup group = estimator.joinGroup(question.inputs, question.conditions);
    Map<Long, RowCountEstimate> estimated = new HashMap<>();
    JoinSearch search =
        new JoinSearch(
            question.graph,
            subset -> estimated.computeIfAbsent(subset, unused -> group.rows(bits(subset))).rows());
    JoinTree best = search.best();
    double writtenCost = search.cost(question.written);
    double bestCost = search.cost(best);
    double saved = writtenCost - bestCost;
    double writtenShuffles = search.shuffledRows(question.written);
    double addedShuffles = search.shuffledRows(best) - writtenShuffles;
    boolean shufflesMore = addedShuffles > saved;
    double gain = shufflesMore || isInDoubt(question, group) ? CLEAR_GAIN_IN_DOUBT : CLEAR_GAIN;
    boolean isBetter = writtenCost > (bestCost + 1) * gain;
    // The join above may use the written order's partitioning, which another order can lose.
    if (isBetter && question.feedsJoin && writtenShuffles > 0) {
      isBetter = saved > SHUFFLE_COST * group.rows(bits(best.inputs())).rows();
    }
    // Another order can make a scan wait for that input, where the two ran side by side.
    if (isBetter && question.hasSlowInput) {
      double inputRows =
          IntStream.range(0, group.size()).mapToDouble(input -> search.rows(1L << input)).sum();
      isBetter = saved - addedShuffles > NEGLIGIBLE_SHARE * inputRows;
    }
    JoinTree order = isBetter ? best : question.written;
    search.estimate(order);

    Map<Long, RowCountEstimate> rows = new HashMap<>();
    for (long subset :
        order
            .joins()
            .mapToLong(JoinTree::inputs)
            .filter(subset -> subset != order.inputs())
            .toArray()) {
      double crossJoin =
          bits(subset).stream()
              .mapToDouble(input -> group.rows(bits(1L << input)).high())
              .reduce(1, (a, b) -> a * b);
      rows.put(
          subset,
          estimated.getOrDefault(subset, new RowCountEstimate(search.rows(subset), 0, crossJoin)));
    }
    String written = Explanation.rows(writtenCost);
    return new OrderDecision(
        order,
        rows,
        isBetter
            ? "Reordered %d inputs, for %s intermediate rows instead of about %s."
                .formatted(group.size(), Explanation.rows(bestCost), written)
            : "Kept the order of %d inputs, with %s intermediate rows: no other is clearly better."
                .formatted(group.size(), written));
  }

  private static boolean isInDoubt(Question question, JoinGroup group) {
    return !question.conditions.stream().allMatch(Trees::isEvaluable)
        || IntStream.range(0, group.size())
            .anyMatch(
                input ->
                    group.estimate(bits(1L << input)).estimate().confidence()
                        == Estimate.Confidence.NO);
  }

  private static BitSet bits(long inputs) {
    return BitSet.valueOf(new long[] {inputs});
  }
}
