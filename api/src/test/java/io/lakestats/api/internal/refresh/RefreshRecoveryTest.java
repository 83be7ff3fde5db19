package io.lakestats.api.internal.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakestats.api.RefreshOptions;
import io.lakestats.api.RefreshResult;
import io.lakestats.api.RefreshResult.Outcome;
import io.lakestats.api.TableStatistics;
import io.lakestats.api.TableStatus.State;
import io.lakestats.api.internal.refresh.ModelTable.Format;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A refresh after damage, a vacuum, a spent budget or a killed process. */
class RefreshRecoveryTest extends RefreshFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE SegmentSummary SET Summary = substr(Summary, 1, length(Summary) / 2)",
        "UPDATE SegmentSummary SET Summary = x'' WHERE SummaryKey LIKE '%city%'",
        "UPDATE Segment SET Members = zeroblob(40)"
      })
  void aDamagedSegmentIsRebuiltWithAWarning(String damage) throws IOException {
    ModelTable table = analyzed(Format.PARQUET, 40, 3);
    execute(damage);
    table.append(1, 3);

    RefreshResult result = refreshRightly(table);
    assertThat(result.warnings()).singleElement().asString().contains("damaged", "rebuilt");
    assertThat(result.filesRead()).isEqualTo(41);
    assertThat(lakestats.analyze(path(table)).warnings()).isEmpty();
  }

  @Test
  void aDamagedTrunkOrListOfFilesCostsNoScan() throws IOException {
    ModelTable table = analyzed(Format.PARQUET, 40, 3);
    execute(
        "UPDATE SegmentSummary SET Summary = x'00' WHERE SegmentId IN (SELECT SegmentId FROM Segment WHERE Kind = 'TRUNK')");
    execute("UPDATE FileSet SET Files = x'00'");

    RefreshResult result = refreshRightly(table);
    assertThat(result.warnings()).hasSize(1);
    assertThat(result.filesRead()).isZero();
    assertThat(status(table).state()).isEqualTo(State.FRESH);
  }

  @Test
  void aFileVacuumedDuringTheScanLeavesTheOldEntriesAndTheNextRunResumes() throws IOException {
    ModelTable table = analyzed(Format.DELTA, 1, 3);
    TableStatistics before = show(table);
    table.append(72, 3);
    ModelTable.Slice vacuumed = table.files().get(71);
    RefreshOptions vacuuming =
        RefreshOptions.defaults()
            .withThreads(1)
            .withProgress(
                (name, progress) -> {
                  table.folder.resolve(vacuumed.name()).toFile().delete();
                  assertThat(show(table)).isEqualTo(before);
                });

    RefreshResult failed = refresh(table, vacuuming);
    assertThat(failed.outcome()).isEqualTo(Outcome.FAILED);
    assertThat(failed.error().orElseThrow()).hasMessageContainingAll(vacuumed.name(), "VACUUM");
    assertThat(show(table)).isEqualTo(before);

    table.deleteByCopy(vacuumed, row -> true);
    assertThat(refreshRightly(table).filesRead()).isBetween(1L, 24L);
  }

  @Test
  void aScanThatOutlastsTheBudgetIsDeferredAndResumed() throws IOException {
    ModelTable table = analyzed(Format.PARQUET, 1, 3);
    table.append(60, 3);
    Duration budget = Duration.ofMillis(400);
    RefreshOptions slow =
        RefreshOptions.defaults()
            .withTimeBudget(budget)
            .withProgress(
                (name, progress) -> {
                  for (Instant end = Instant.now().plus(budget); Instant.now().isBefore(end); ) {
                    LockSupport.parkNanos(budget.toNanos());
                  }
                });

    assertThat(refresh(table, slow).outcome()).isEqualTo(Outcome.DEFERRED);
    assertThat(show(table).rows()).isEqualTo(3);
    assertThat(count("SELECT COUNT(*) FROM Lease")).isZero();
    assertThat(refreshRightly(table).outcome()).isEqualTo(Outcome.REFRESHED);
  }

  @Test
  void theLeaseOfAKilledProcessPutsOffCleanUpOnlyUntilItExpires() throws IOException {
    ModelTable table = analyzed(Format.DELTA, 2, 5);
    execute(
        "INSERT INTO Lease (LeaseId, Location, ExpiresAtSeconds) SELECT 'killed', Location, 9e9 FROM Segment");
    table.overwrite(2, 5);
    refreshRightly(table);
    assertThat(count("SELECT COUNT(*) FROM Segment")).isEqualTo(2);

    execute("UPDATE Lease SET ExpiresAtSeconds = 1");
    table.overwrite(2, 5);
    refreshRightly(table);
    assertThat(count("SELECT COUNT(*) FROM Segment")).isEqualTo(1);
    assertThat(count("SELECT COUNT(*) FROM FileSet")).isEqualTo(1);
  }

  private void execute(String sql) {
    count(sql + " RETURNING 1");
  }
}
