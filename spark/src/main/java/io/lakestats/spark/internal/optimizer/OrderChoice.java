package io.lakestats.spark.internal.optimizer;

import io.lakestats.core.internal.estimate.model.RowCountEstimate;
import io.lakestats.spark.internal.bind.Bound;
import io.lakestats.spark.internal.bind.TableColumn;
import io.lakestats.spark.internal.order.JoinGraph;
import io.lakestats.spark.internal.order.JoinTree;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Subquery;

/** Puts each group of inner joins in a plan into its order, and keeps what it learns on the way. */
final class OrderChoice {
  /** A sentence on each group. */
  final List<String> notes = new ArrayList<>();

  /** The rows of the joins within the groups. */
  final IdentityHashMap<LogicalPlan, RowCountEstimate> rows = new IdentityHashMap<>();

  final LogicalPlan result;

  private final Estimation estimation;
  private final JoinHint hint;

  /** Takes the hint that the groups' joins are to have. */
  OrderChoice(Estimation estimation, JoinHint hint, LogicalPlan plan) {
    this.estimation = estimation;
    this.hint = hint;
    // Spark makes a join of most subqueries.
    result = within(plan, plan instanceof Subquery);
  }

  private LogicalPlan within(LogicalPlan node, boolean feedsJoin) {
    boolean childrenFeedJoin =
        node instanceof Join
            || (feedsJoin
                && (node instanceof Project || node instanceof Filter || node instanceof Subquery));
    return InnerJoins.at(node)
        .filter(InnerJoins::isUnambiguous)
        .flatMap(group -> ordered(group, node, feedsJoin))
        .orElseGet(() -> node.mapChildren(child -> within(child, childrenFeedJoin)));
  }

  /** Returns nothing where too little is known. A part of the group may still be ordered. */
  private Optional<LogicalPlan> ordered(InnerJoins group, LogicalPlan top, boolean feedsJoin) {
    List<Bound> inputs = new ArrayList<>();
    for (LogicalPlan input : group.inputs()) {
      Optional<Bound> bound = estimation.plans().translate(input);
      if (bound.isEmpty()) {
        return keep(top, "the rows of " + estimation.nameOf(input) + " are unknown");
      }
      inputs.add(bound.get());
    }
    Optional<TableColumn> bareKey =
        group
            .keys()
            .flatMap(key -> estimation.plans().origin(key).stream())
            .filter(key -> key.analyzed().isEmpty())
            .findFirst();
    if (bareKey.isPresent()) {
      return keep(
          top,
          "the key "
              + bareKey.get().name()
              + " of "
              + bareKey.get().scan().name()
              + " has no statistics");
    }
    JoinGraph graph = group.graph(this::isPartitionKey);
    if (!graph.isConnected(graph.all())) {
      return keep(top, "some have no equality");
    }
    OrderDecision decision =
        estimation.order(
            new OrderDecision.Question(
                inputs.stream().map(Bound::plan).toList(),
                Bound.conditions(inputs, group.conjuncts()),
                graph,
                group.written(),
                group.inputs().stream().anyMatch(OrderChoice::isSlow),
                feedsJoin));
    notes.add(decision.reason());
    List<LogicalPlan> newInputs =
        group.inputs().stream().map(input -> within(input, true)).toList();
    LogicalPlan ordered =
        decision.order().equals(group.written())
            ? asWritten(top, group.written(), newInputs)
            : group.build(decision.order(), newInputs, hint, this::isPartitionKey);
    keepRows(ordered, decision.order(), decision);
    return Optional.of(ordered);
  }

  private LogicalPlan asWritten(LogicalPlan node, JoinTree tree, List<LogicalPlan> newInputs) {
    if (tree.isInput()) {
      return newInputs.get(tree.index());
    }
    if (!(node instanceof Join join)) {
      return node.mapChildren(child -> asWritten(child, tree, newInputs));
    }
    Join hinted =
        new Join(
            asWritten(join.left(), tree.left(), newInputs),
            asWritten(join.right(), tree.right(), newInputs),
            join.joinType(),
            join.condition(),
            hint);
    // Spark keeps the old node in place of an equal one, and it is the kept one that needs the
    // rows.
    return hinted.equals(join) ? join : hinted;
  }

  private void keepRows(LogicalPlan node, JoinTree tree, OrderDecision decision) {
    if (tree.isInput()) {
      return;
    }
    if (node instanceof Join join) {
      Optional.ofNullable(decision.rows().get(tree.inputs()))
          .ifPresent(known -> rows.put(join, known));
      keepRows(join.left(), tree.left(), decision);
      keepRows(join.right(), tree.right(), decision);
    } else {
      keepRows(node.children().head(), tree, decision);
    }
  }

  private Optional<LogicalPlan> keep(LogicalPlan top, String reason) {
    notes.add("Left the joins of " + estimation.nameOf(top) + " to Spark: " + reason + ".");
    return Optional.empty();
  }

  private static boolean isSlow(LogicalPlan input) {
    return input.exists(node -> node instanceof Join || node instanceof Aggregate);
  }

  private boolean isPartitionKey(Attribute column) {
    return estimation.plans().origin(column).filter(TableColumn::isPartitionKey).isPresent();
  }
}
