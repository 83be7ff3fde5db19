package io.lakestats.api.internal.refresh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.lakestats.api.AnalyzeOptions;
import io.lakestats.api.RecomputeOptions;
import io.lakestats.api.RefreshOptions;
import io.lakestats.api.RefreshResult;
import io.lakestats.api.RefreshResult.Outcome;
import io.lakestats.api.TableStatus.State;
import io.lakestats.api.internal.catalog.Catalog;
import io.lakestats.api.internal.catalog.Datalake;
import io.lakestats.api.internal.entries.EntryItem;
import io.lakestats.api.internal.entries.EntryRequest;
import io.lakestats.api.internal.entries.ExportedStatistics;
import io.lakestats.api.internal.entries.Using;
import io.lakestats.api.internal.exec.Host;
import io.lakestats.api.internal.refresh.ModelTable.Format;
import io.lakestats.api.internal.statements.EntryOperations;
import io.lakestats.core.ColumnPath;
import io.lakestats.core.ColumnStatistics;
import io.lakestats.dictionary.internal.Dictionary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a refresh reads and keeps, case by case. */
class RefreshTest extends RefreshFixture {
  @ParameterizedTest
  @ValueSource(strings = {"DELTA", "ICEBERG"})
  void onlyWhatChangedIsRead(Format format) throws IOException {
    ModelTable table = analyzed(format, 100, 5);
    assertThat(refresh(table).outcome()).isEqualTo(Outcome.FRESH);
    assertThat(lakestats.analyze(path(table)).filesRead()).isZero();

    table.deleteByPosition(table.files().get(40), row -> row.id() % 5 == 0);
    assertThat(refreshRightly(table).filesRead()).isBetween(1L, 15L);
    table.deleteByCopy(table.files().get(77), row -> row.id() % 5 == 0);
    assertThat(refreshRightly(table).filesRead()).isBetween(1L, 15L);
    table.append(2, 5);
    assertThat(refreshRightly(table).filesRead()).isEqualTo(2);

    table.compact(table.files().subList(30, 60));
    table.compact(table.files());
    RefreshResult compacted = refreshRightly(table);
    assertThat(compacted.before().state()).isEqualTo(State.FRESH);
    assertThat(compacted.outcome()).isEqualTo(Outcome.REFRESHED);
    assertThat(compacted.filesRead()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"DELTA", "ICEBERG"})
  void aCompactionThatAppliedUnseenDeletesIsScanned(Format format) throws IOException {
    ModelTable table = analyzed(format, 3, 10);
    table.deleteByPosition(table.files().get(0), row -> row.id() < 4);
    table.compact(table.files());
    assertThat(refreshRightly(table).filesRead()).isEqualTo(3);
  }

  @Test
  void aRecomputeInvalidatesNothing() throws IOException {
    ModelTable table = analyzed(Format.DELTA, 3, 10);
    assertThat(lakestats.recompute(path(table), RecomputeOptions.defaults()).version())
        .hasToString("Optional[1]");
    RefreshResult result = refreshRightly(table);
    assertThat(result.before().state()).isEqualTo(State.FRESH);
    assertThat(result.filesRead()).isZero();
    assertThat(show(table).version()).contains("1");
  }

  @Test
  void aCompactionWhoseParentHasExpiredLeavesTheSameFigures() throws IOException {
    ModelTable table = analyzed(Format.ICEBERG, 6, 30);
    List<ColumnStatistics> before = figures(table);
    table.compact(table.files());
    table.removeHistory();

    assertThat(refreshRightly(table).filesRead()).isEqualTo(3);
    assertThat(figures(table)).isEqualTo(before);
  }

  @ParameterizedTest
  @EnumSource
  void updatingOneOf25RowsLeaves25OfAboutTheSameSize(Format format) throws IOException {
    ModelTable table = analyzed(format, 1, 25);
    double length = entry(table, "token").counts().orElseThrow().averageLength();
    table.updateByCopy(table.files().get(0));

    refreshRightly(table);
    assertThat(show(table).rows()).isEqualTo(25);
    assertThat(entry(table, "token").counts().orElseThrow().averageLength()).isEqualTo(length);
  }

  @Test
  void tenOf100RowsInADeleteFileAreTenPercentAndLeave90() throws IOException {
    ModelTable table = analyzed(Format.ICEBERG, 1, 100);
    table.deleteByPosition(table.files().get(0), row -> row.id() < 10);

    assertThat(refreshRightly(table).before().changedPercent()).hasValue(10);
    assertThat(show(table).rows()).isEqualTo(90);
  }

  @ParameterizedTest
  @ValueSource(strings = {"DELTA", "PARQUET"})
  void filesWithNoStatisticsAndOldTimesAreIncluded(Format format) throws IOException {
    ModelTable table = analyzed(format, 2, 10);
    table.append(1, 50);
    assertThat(Files.getLastModifiedTime(table.folder.resolve(table.files().get(2).name())))
        .isLessThan(Files.getLastModifiedTime(table.folder.resolve(table.files().get(0).name())));
    assertThat(refreshRightly(table).filesRead()).isEqualTo(1);
  }

  @Test
  void aFileThatWasAddedTwiceCountsTwiceAlsoAfterItsCompaction() throws IOException {
    IcebergModel table = (IcebergModel) analyzed(Format.ICEBERG, 1, 10);
    ModelTable.Slice twice = table.files().get(0);
    table.table.newFastAppend().appendFile(table.fileOf(twice)).commit();
    table.become(List.of(), List.of(twice));
    refreshRightly(table);

    table.compact(table.files());
    refreshRightly(table);
    assertThat(show(table).rows()).isEqualTo(20);
  }

  @Test
  void aRewriteIntoOtherPartitionsIsScannedOnlyForTheEntryOnPartitions() throws IOException {
    IcebergModel table = (IcebergModel) analyzed(Format.ICEBERG, 3, 10);
    EntryRequest partition = new EntryRequest(List.of(EntryItem.PARTITION), Optional.empty());
    operate(table, entries -> entries.collect(List.of(partition), Using.NOTHING, unused -> {}));
    assertThat(entry(table, "PARTITION").counts().orElseThrow().distinct()).isEqualTo(3);

    table.table.updateSpec().removeField("part").commit();
    table.compact(table.files());
    assertThat(lakestats.plan(path(table), columns("id")).filesToRead()).isZero();

    assertThat(refreshRightly(table).before().state()).isEqualTo(State.STALE);
    assertThat(entry(table, "PARTITION").counts().orElseThrow().distinct()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"DELTA", "ICEBERG"})
  void aSchemaChangeScansOnlyTheColumnsThatNeedIt(Format format) throws IOException {
    ModelTable table = analyzed(format, 3, 1000);
    table.renameCity("town");
    RefreshResult renamed = refresh(table, RefreshOptions.defaults().withThresholdPercent(50));
    assertThat(renamed.before().state()).isEqualTo(State.STALE);
    assertThat(renamed.filesRead()).isZero();
    assertThat(names(table)).containsExactly("id", "amount", "town", "token", "part");

    table.widenAmount();
    assertThat(status(table).schemaChanged()).isTrue();
    assertThat(lakestats.plan(path(table), columns("id,town,token,part")).filesToRead()).isZero();
    long widened = lakestats.analyze(path(table)).bytesRead();
    assertThat(widened)
        .isEqualTo(lakestats.analyze(path(table), columns("amount").withFullScan()).bytesRead());
    assertThat(entry(table, "amount").type()).hasToString("bigint");
    Truth.assertDescribe(show(table), table.rows());

    table.addNote();
    assertThat(status(table).state()).isEqualTo(State.STALE);
    assertThat(lakestats.analyze(path(table)).bytesRead()).isLessThan(widened);
    assertThat(status(table).state()).isEqualTo(State.FRESH);
    assertThat(entry(table, "note").nulls().anyNull()).isEqualTo(3000);

    table.dropCity();
    assertThat(refresh(table).filesRead()).isZero();
    assertThat(names(table)).containsExactly("id", "amount", "token", "part", "note");
    assertThat(count("SELECT COUNT(DISTINCT SummaryKey) FROM SegmentSummary")).isEqualTo(5);
  }

  @Test
  void entriesThatWereNotAskedForStillFollowACompaction() throws IOException {
    ModelTable table = analyzed(Format.DELTA, 6, 10);
    table.compact(table.files());
    assertThat(lakestats.analyze(path(table), columns("id")).filesRead()).isZero();
    assertThat(refreshRightly(table).filesRead()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"DELTA", "ICEBERG"})
  void aTableRecreatedWithTheSameFileNamesIsAnother(Format format) throws IOException {
    ModelTable first = analyzed(format, 2, 10);
    Files.move(first.folder, folder.resolve("dropped"));
    assertThat(refresh(first).outcome()).isEqualTo(Outcome.GONE);
    Truth.assertDescribe(show(first), first.rows());

    ModelTable second = format.create(first.folder, new Random(2));
    second.append(2, 10);
    RefreshResult result = refreshRightly(second);
    assertThat(result.filesRead()).isEqualTo(2);
    assertThat(result.warnings()).singleElement().asString().contains("another table");
    assertThat(count("SELECT COUNT(*) FROM Segment")).isEqualTo(1);
    assertThat(count("SELECT COUNT(*) FROM StatsHistory")).isZero();
  }

  @Test
  void theStalestTableComesFirstAndTheThresholdSparesTheRest() throws IOException {
    ModelTable little = analyzed(Format.ICEBERG, 1, 100);
    ModelTable much = Format.ICEBERG.create(folder.resolve("z"), new Random(1));
    much.append(1, 100);
    lakestats.analyze(path(much));
    little.append(1, 5);
    much.append(1, 30);

    List<RefreshResult> results =
        lakestats.refresh(List.of(), RefreshOptions.defaults().withThresholdPercent(5));
    assertThat(results)
        .map(RefreshResult::outcome)
        .containsExactly(Outcome.REFRESHED, Outcome.FRESH);
    assertThat(results.get(0).before().changedPercent().orElseThrow()).isCloseTo(30, within(1e-9));
    assertThat(List.of(show(much).rows(), show(little).rows())).containsExactly(130L, 100L);
  }

  @Test
  void aDatalakeStandsForItsTablesAndDiscoveryCollectsTheNewOnes() throws IOException {
    Path shop = folder.resolve("lake/shop");
    for (String name : List.of("broken", "gone", "new", "stale")) {
      Format.DELTA.create(shop.resolve(name), new Random(1)).append(1, 5);
    }
    try (Dictionary dictionary = Dictionary.open(folder.resolve("stats.db").toString())) {
      Map<String, String> options =
          Map.of("catalog_type", "filesystem", "storage_location", shop.getParent().toString());
      new Catalog(dictionary, Host.standalone())
          .createDatalake(new Datalake("lake1", "DELTALAKE", options, List.of()));
    }
    assertThat(outcomes(RefreshOptions.defaults())).containsExactly("lake1 FAILED");
    List.of("broken", "gone", "stale").forEach(name -> lakestats.analyze("lake1.shop." + name));
    String commit = "_delta_log/00000000000000000001.json";
    Files.writeString(shop.resolve("broken").resolve(commit), "{");
    Files.writeString(shop.resolve("stale").resolve(commit), "{\"commitInfo\":{}}");
    Files.move(shop.resolve("gone"), folder.resolve("elsewhere"));

    assertThat(outcomes(RefreshOptions.defaults()))
        .containsExactly(
            "lake1.shop.stale REFRESHED", "lake1.shop.gone GONE", "lake1.shop.broken FAILED");
    assertThat(outcomes(RefreshOptions.defaults().withDiscovery()))
        .startsWith("lake1.shop.new REFRESHED", "lake1.shop.stale FRESH");
    assertThat(lakestats.show("lake1.shop.gone").rows()).isEqualTo(5);
  }

  @Test
  void anEntryLoadedWithValuesIsNeverOverwritten() throws IOException {
    ModelTable table = analyzed(Format.DELTA, 1, 10);
    ColumnStatistics loaded = entry(table, "city");
    operate(
        table,
        entries ->
            entries.load(
                EntryRequest.ofColumns(ColumnPath.parseList("city")),
                Using.NOTHING,
                type -> new ExportedStatistics(loaded, Instant.EPOCH, 0, 0, List.of())));
    table.append(1, 10);

    assertThat(refresh(table).outcome()).isEqualTo(Outcome.REFRESHED);
    assertThat(entry(table, "city")).isEqualTo(loaded);
    assertThat(entry(table, "id").rows()).isEqualTo(20);
    assertThat(status(table).state()).isEqualTo(State.FRESH);
  }

  @ParameterizedTest
  @EnumSource
  void currentFiguresFollowTheTablesPresentSize(Format format) throws IOException {
    ModelTable table = analyzed(format, 3, 200);
    table.append(3, 100);
    table.deleteByPosition(table.files().get(3), row -> row.id() % 2 == 0);
    operate(
        table,
        entries ->
            assertThat(entries.listCurrent(List.of()))
                .map(entry -> entry.figures().statistics())
                .allMatch(entry -> entry.rows() == 850)
                .filteredOn(entry -> List.of("id", "part").contains(entry.name()))
                .map(entry -> entry.counts().orElseThrow().distinct())
                .containsExactly(850L, 3L));
    assertThat(show(table).rows()).isEqualTo(600);
  }

  private List<String> outcomes(RefreshOptions options) {
    return lakestats.refresh(List.of("lake1"), options).stream()
        .map(result -> result.table() + " " + result.outcome())
        .toList();
  }

  private ColumnStatistics entry(ModelTable table, String name) {
    return show(table).entry(name).statistics();
  }

  private List<ColumnStatistics> figures(ModelTable table) {
    return show(table).entries().stream().map(entry -> entry.statistics()).toList();
  }

  private List<String> names(ModelTable table) {
    return figures(table).stream().map(ColumnStatistics::name).toList();
  }

  private void operate(ModelTable table, Consumer<EntryOperations> operation) {
    try (Dictionary dictionary = Dictionary.open(folder.resolve("stats.db").toString())) {
      operation.accept(
          new EntryOperations(
              dictionary,
              Host.standalone(),
              new Catalog(dictionary, Host.standalone()).resolve(path(table))));
    }
  }

  private static AnalyzeOptions columns(String list) {
    return AnalyzeOptions.defaults().withColumns(ColumnPath.parseList(list));
  }
}
