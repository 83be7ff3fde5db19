package io.lakestats.core.internal.estimate.relation;

import static java.util.Objects.requireNonNull;

import io.lakestats.core.internal.estimate.join.JoinInput;
import io.lakestats.core.internal.estimate.model.Distribution;
import io.lakestats.core.internal.estimate.model.ExpressionStats;
import io.lakestats.core.internal.estimate.model.RankedColumn;
import io.lakestats.core.internal.estimate.model.RowCountEstimate;
import io.lakestats.core.internal.estimate.model.SampledRows;
import io.lakestats.core.internal.estimate.model.TableModel;
import io.lakestats.core.internal.estimate.model.ValueSet;
import io.lakestats.core.internal.estimate.model.ValueSet.Range;
import io.lakestats.core.internal.estimate.plan.Plan;
import io.lakestats.core.internal.estimate.table.Condition;
import io.lakestats.core.internal.estimate.table.TableScan;
import io.lakestats.core.internal.estimate.table.Trace;
import io.lakestats.core.internal.expression.Binder;
import io.lakestats.core.internal.expression.Expression;
import io.lakestats.core.internal.expression.Expression.ColumnRef;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table with the predicates on it alone. Equal only to itself. */
public final class ScannedTable implements RowSource {
  private final String alias;
  private final FilteredTable source;
  private final Map<FilteredTable, ScannedTable> narrowed = new HashMap<>();
  private final Map<ExpressionStats, Draws> draws = new HashMap<>();
  private int @Nullable [] drawnRows;

  private ScannedTable(String alias, FilteredTable source) {
    this.alias = alias;
    this.source = source;
  }

  /**
   * Estimates a scan under predicates on its columns, and records the steps.
   *
   * @param known what the query's other scans have worked out, to which this one adds
   */
  public static ScannedTable of(
      Plan.Scan scan,
      List<Expression> predicates,
      Map<FilteredTable.Recipe, FilteredTable> known,
      Trace trace) {
    List<Expression> own = predicates.stream().map(ScannedTable::withoutAlias).toList();
    FilteredTable source =
        known.computeIfAbsent(new FilteredTable.Recipe(scan.table(), own), FilteredTable::of);
    trace.scanned(new TableScan(scan.table(), scan.alias(), own));
    source.explain(scan.alias(), trace);
    return new ScannedTable(scan.alias(), source);
  }

  private static Expression withoutAlias(Expression expression) {
    return Binder.replace(expression, column -> new ColumnRef(null, column.column()));
  }

  @Override
  public String alias() {
    return alias;
  }

  @Override
  public RowCountEstimate rows() {
    return source.filtered.rows();
  }

  public TableModel table() {
    return source.table;
  }

  public ExpressionStats stats(Expression expression) {
    return table().stats(withoutAlias(expression));
  }

  public Condition condition() {
    return source.filtered.condition();
  }

  /** Returns it as a join sees it, under the further conditions that its partners imply. */
  JoinInput input(List<Condition> implied) {
    return source.narrowedBy(implied).input;
  }

  ScannedTable narrowedBy(List<Condition> implied) {
    return narrowed.computeIfAbsent(
        source.narrowedBy(implied), less -> new ScannedTable(alias, less));
  }

  @Override
  public RowCountEstimate groups(List<Expression> keys, Trace trace) {
    return source.groups(keys.stream().map(this::stats).distinct().toList(), trace);
  }

  @Override
  public Draws draws(ColumnRef column, Trace trace) {
    ExpressionStats stats = stats(column);
    trace.used(table(), stats, table().sampleBasis());
    trace.restsOn(stats.distribution().distinctBasis());
    return draws.computeIfAbsent(
        stats, unused -> draw(stats).withOrigin(Optional.of(new Origin(table(), stats))));
  }

  /** Returns how many sampled rows pass its filter. */
  int sampledRows() {
    return source.filtered.matches().cardinality();
  }

  private Draws draw(ExpressionStats stats) {
    Distribution distribution = stats.distribution();
    ValueSet possible = source.filtered.valuesOf(stats);
    RankedColumn sampled =
        stats.sampled().filter(found -> found.sample().uniformRows() > 0).orElse(null);
    if (possible.hasOnlyPoints() && possible.ranges().size() == 1 && !possible.hasNull()) {
      return Draws.of(row -> possible.ranges().get(0).point(), 1);
    }
    if (sampled == null) {
      return Draws.unknown(distribution.distinct(possible.withoutNull()).rows());
    }
    int[] rows = drawnRows(sampled.sample());
    IntSummaryStatistics ranks =
        Arrays.stream(rows)
            .map(sampled::rank)
            .filter(rank -> rank != sampled.nullRank())
            .summaryStatistics();
    ValueSet spanned =
        ranks.getCount() == 0
            ? ValueSet.EMPTY
            : ValueSet.of(
                Range.closed(
                    requireNonNull(sampled.valueAt(ranks.getMin())),
                    requireNonNull(sampled.valueAt(ranks.getMax()))));
    return Draws.of(
        row -> sampled.valueAt(sampled.rank(rows[row])),
        distribution.distinct(spanned.intersection(possible)).rows());
  }

  private int[] drawnRows(SampledRows sample) {
    if (drawnRows == null) {
      int[] rows = source.drawableRows(sample);
      drawnRows =
          Arrays.stream(Draws.indexes(rows.length, alias)).map(index -> rows[index]).toArray();
    }
    return drawnRows;
  }
}
