package io.lakestats.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakestats.api.ImportOptions.Format;
import io.lakestats.api.internal.catalog.Catalog;
import io.lakestats.api.internal.catalog.Datalake;
import io.lakestats.api.internal.exec.Host;
import io.lakestats.core.ErrorCode;
import io.lakestats.core.LakestatsException;
import io.lakestats.dictionary.internal.Dictionary;
import io.lakestats.tables.internal.importing.ImportPlan;
import io.lakestats.testkit.Intercepted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What an import makes, and what it leaves after a failure. */
class ImportTest extends ImportFixture {
  @ParameterizedTest
  @EnumSource
  void hivePartitionsBecomeColumnsAndEveryImportMakesCopiesWithStatistics(Format format)
      throws IOException {
    keys("day=2025-01-01/a.parquet", 4, 9);
    keys("day=__HIVE_DEFAULT_PARTITION__/a.parquet", 7);
    List<Path> sources = filesBelow(source);

    ImportResult first = run(DEFAULTS.withFormat(format));
    ImportResult second = run(DEFAULTS.withAgain());

    assertThat(List.of(first.created(), second.created())).containsExactly(true, false);
    assertThat(second.rows()).isEqualTo(3);
    assertThat(second.warnings()).isEmpty();
    assertThat(copies()).hasSize(4);
    assertThat(table.resolve(second.files().get(0).path())).hasSameBinaryContentAs(sources.get(0));
    assertThat(filesBelow(source)).isEqualTo(sources);
    assertCleanWithFiles(4);
    assertThat(
            lakestats
                .audit(table.toString(), AuditOptions.defaults().withPartitions("day IS NULL"))
                .files())
        .isEqualTo(2);
    assertThat(folder.resolve("stats.db")).doesNotExist();
  }

  @Test
  void columnsThatFilesLackAndFoldersThatAreLeftOutAreWarnedOf() {
    keys("day=1/a.parquet", 1);
    write("day=1/b.parquet", "optional int64 k; optional int32 n;", 2, 3);

    ImportResult result =
        lakestats.importFiles(List.of(source + "/day=1"), table.toString(), DEFAULTS);

    assertThat(result.warnings())
        .satisfiesExactly(
            warning -> assertThat(warning).contains("lack n have null"),
            warning -> assertThat(warning).contains("folders named day=VALUE"));
  }

  @Test
  void onePartitionsFolderIsAppendedWithItsValue() {
    keys("day=1/a.parquet", 1);
    run(DEFAULTS);
    keys("day=2/a.parquet", 2);

    ImportResult result =
        lakestats.importFiles(List.of(source + "/day=2"), table.toString(), DEFAULTS);

    assertThat(result.warnings()).isEmpty();
    assertThat(
            lakestats
                .audit(table.toString(), AuditOptions.defaults().withPartitions("day = 2"))
                .files())
        .isEqualTo(1);
  }

  @Test
  void newNameInADatalakeTakesItsPlaceAndFormat() throws IOException {
    keys("a.parquet", 1);
    createDatalake("ICEBERG");
    List<String> sources = List.of(source.toString());

    assertThatThrownBy(
            () -> lakestats.importFiles(sources, "lake.shop.t", DEFAULTS.withFormat(Format.DELTA)))
        .hasMessageContaining("TABLE FORMAT ICEBERG");
    assertThatThrownBy(() -> lakestats.importFiles(sources, "laek.shop.t", DEFAULTS))
        .hasMessageContainingAll("laek", "./laek.shop.t");
    assertThat(lakestats.importFiles(sources, "lake.shop.t", DEFAULTS).created()).isTrue();
    assertThat(lakestats.importFiles(sources, "lake.shop.t", DEFAULTS.withAgain()).created())
        .isFalse();
    assertThat(folder.resolve("lake/shop/t/metadata/v2.metadata.json")).exists();
  }

  @ParameterizedTest
  @CsvSource({"DELTALAKE, ''", "ICEBERG, data"})
  void aKilledImportsCopiesDoNotBlockTheTablesName(String format, String copies)
      throws IOException {
    keys("a.parquet", 1);
    Path shop = createDatalake(format);
    Path left = Files.createDirectories(shop.resolve("t").resolve(copies));
    Files.createFile(left.resolve(ImportPlan.COPY_PREFIX + new UUID(1, 2) + ".parquet"));
    Files.createFile(Files.createDirectory(shop.resolve("notes")).resolve("mine.txt"));
    List<String> sources = List.of(source.toString());

    assertThat(lakestats.importFiles(sources, "lake.shop.t", DEFAULTS).created()).isTrue();
    assertThat(lakestats.analyze("lake.shop.t").statistics().rows()).isEqualTo(1);
    assertThatThrownBy(() -> lakestats.importFiles(sources, "lake.shop.notes", DEFAULTS))
        .hasMessageContaining("mine.txt is in the way");
  }

  private Path createDatalake(String format) throws IOException {
    try (Dictionary dictionary = Dictionary.open(folder.resolve("stats.db").toString())) {
      Path shop = Files.createDirectories(folder.resolve("lake/shop"));
      Map<String, String> options =
          Map.of("catalog_type", "filesystem", "storage_location", folder + "/lake");
      new Catalog(dictionary, Host.standalone())
          .createDatalake(new Datalake("lake", format, options, List.of()));
      return shop;
    }
  }

  @Test
  void statisticsObeyThePropertiesWhichAnAppendCannotChange() throws IOException {
    write("a.parquet", "optional int64 k; optional int64 n;", 1, 2);
    ImportOptions options = DEFAULTS.withProperty("delta.dataSkippingStatsColumns", "n");
    run(options);

    assertThat(
            Files.readString(table.resolve("_delta_log/00000000000000000000.json"))
                .replace("\\\"", "'"))
        .contains("{'numRecords':1,'minValues':{'n':2},'maxValues':{'n':2},'nullCount':{'n':0}}");
    assertThat(run(options.withAgain()).version()).isEqualTo("1");
    assertRefused(
        DEFAULTS.withProperty("delta.appendOnly", "true"), "does not alter an existing table");
  }

  @ParameterizedTest
  @EnumSource
  void rivalThatCreatesTheTableFirstIsAppendedTo(Format format) throws IOException {
    keys("a.parquet", 1);
    ImportOptions options = DEFAULTS.withFormat(format).withAgain();
    assertThat(run(options, Intercepted.beforeFirstCommit(() -> run(options))).created()).isFalse();

    assertCleanWithFiles(2);
    assertThat(copies()).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource
  void failedCopyLeavesNothingButACommitThatMayStandKeepsItsFiles(Format format)
      throws IOException {
    keys("a.parquet", 1);
    keys("b.parquet", 2);
    ImportOptions options = DEFAULTS.withFormat(format);

    assertThatThrownBy(() -> run(options, failAfter(".parquet")))
        .hasMessageContaining("storage is down");
    assertThat(copies()).isEmpty();

    assertThatThrownBy(() -> run(options, failAfter(".json")))
        .hasMessageContaining("storage is down");
    assertCleanWithFiles(2);
  }

  @ParameterizedTest
  @EnumSource
  void storageWithoutPutIfAbsentIsRefusedBeforeAnyCopy(Format format) throws IOException {
    keys("a.parquet", 1);
    assertThatThrownBy(() -> run(DEFAULTS.withFormat(format), (location, write) -> true))
        .hasMessageContaining("no put-if-absent");
    assertThat(table).doesNotExist();
  }

  private static Intercepted.Interceptor failAfter(String suffix) {
    return (location, write) -> {
      Object result = write.run();
      if (location.endsWith(suffix)) {
        throw new LakestatsException(ErrorCode.STORAGE_FAILED, "The storage is down.");
      }
      return result;
    };
  }

  private List<Path> copies() throws IOException {
    return filesBelow(table).stream().filter(file -> file.toString().endsWith(".parquet")).toList();
  }
}
