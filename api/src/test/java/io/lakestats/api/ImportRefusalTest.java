package io.lakestats.api;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakestats.api.ImportOptions.Format;
import io.lakestats.testkit.DeltaFixture;
import io.lakestats.testkit.IcebergFixture;
import io.lakestats.testkit.ParquetFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What an import refuses, leaving every file as it was. */
class ImportRefusalTest extends ImportFixture {
  private static final Schema KEY =
      new Schema(Types.NestedField.optional(1, "k", Types.LongType.get()));

  static Stream<Arguments> deltaRules() {
    return Stream.of(
        rule(
            "CHECK constraint positive",
            log -> log.property("delta.constraints.positive", "k > 0")),
        rule("n has an invariant", log -> log.column("n", "long", "\"delta.invariants\":\"{}\"")),
        rule(
            "n is a generated column",
            log -> log.column("n", "long", "\"delta.generationExpression\":\"k\"")),
        rule(
            "n is an identity column",
            log -> log.column("n", "long", "\"delta.identity.start\":1")),
        rule("n, which has a default", log -> log.column("n", "long", "\"CURRENT_DEFAULT\":\"1\"")),
        rule("n, which has a default", log -> log.column("n", "long", "\"EXISTS_DEFAULT\":\"1\"")),
        rule(
            "column mapping",
            log -> log.dropColumn("k").column("k", "long", 1, "col-1").mapColumnsBy("name")),
        rule("XTable generates", log -> log.property("XTABLE_METADATA", "{}")),
        rule("row tracking", log -> log.writerFeature("rowTracking")),
        rule("writer feature teleport", log -> log.writerFeature("teleport")),
        rule("catalogManaged", log -> log.writerFeature("catalogManaged")),
        rule("the table is partitioned by p", log -> log.column("p", "long").partitionBy("p")));
  }

  private static Arguments rule(String reason, Consumer<DeltaFixture> change) {
    return Arguments.of(reason, change);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("deltaRules")
  void deltaTableWithARuleThatCopiesCannotKeepIsRefused(
      String reason, Consumer<DeltaFixture> change) throws IOException {
    DeltaFixture log = DeltaFixture.at(table).column("k", "long");
    change.accept(log);
    log.commit();
    keys("a.parquet", 1);

    assertRefused(DEFAULTS, reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      optional double k;                       | stores the column k as double, but the table needs bigint
      optional int64 k; optional int32 n;      | has the column n, which the table lacks
      optional int64 K;                        | some readers mind the case
      optional int64 k (INTEGER(64,false));    | unsigned
      """)
  void fileThatDoesNotFitIsRefusedInBothFormats(String columns, String reason) throws IOException {
    for (Format format : Format.values()) {
      Path target = folder.resolve(format.name());
      lakestats.importFiles(
          List.of(keys("a.parquet", 1).toString()), target.toString(), DEFAULTS.withFormat(format));
      assertRefused(write("b.parquet", columns, 2), target, DEFAULTS, reason);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      DELTA   | binary k (DECIMAL(4,2))    | decimal of varying length
      ICEBERG | binary k (DECIMAL(4,2))    | decimal of varying length
      ICEBERG | int32 k (INTEGER(8,false)) | unsigned
      DELTA   | double k                   | BYTE_STREAM_SPLIT
      ICEBERG | boolean k                  | encoding RLE
      """)
  void fileThatWouldMakeTheTableUnreadableForSparkIsRefused(
      Format format, String column, String reason) throws IOException {
    ParquetFixture.of("message m { optional " + column + "; }")
        .with(
            writer ->
                writer
                    .withWriterVersion(WriterVersion.PARQUET_2_0)
                    .withDictionaryEncoding(false)
                    .withByteStreamSplitEncoding(true))
        .row((Object) null)
        .write(source.resolve("a.parquet"));
    assertRefused(DEFAULTS.withFormat(format), reason);
  }

  @Test
  void fixedLengthsMakeIcebergsFixedTypeAndMustThenAgreeEvenWithinAList() throws IOException {
    String list = "optional group k (LIST) { repeated group list { optional ITEM item; } }";
    write(
        "a.parquet",
        list.replace("ITEM", "fixed_len_byte_array(2)"),
        List.of(List.of(List.of("ab"))));
    run(DEFAULTS.withFormat(Format.ICEBERG));
    write("a.parquet", list.replace("ITEM", "binary"), List.of(List.of(List.of("abc"))));

    assertRefused(DEFAULTS, "k.element as the table's fixed[2]");
  }

  @Test
  void fieldIdsOfFilesAreAdoptedAndThenMustAgree() throws IOException {
    write("a.parquet", "optional int64 k = 7; optional int64 n = 3;", 1, 2);
    run(DEFAULTS.withFormat(Format.ICEBERG));
    assertCleanWithFiles(1);
    write("b.parquet", "optional int64 k = 3; optional int64 n = 7;", 1, 2);

    assertRefused(
        DEFAULTS,
        "conflicting field ids: it gives the column k the id 3, but the table gives it 7");
    assertRefused(
        source,
        folder.resolve("new"),
        DEFAULTS.withFormat(Format.ICEBERG),
        "conflicting field ids");
  }

  @Test
  void requiredColumnTakesAnOptionalOneOnlyWithoutNulls() throws IOException {
    IcebergFixture.create(
        table, 2, new Schema(Types.NestedField.required(1, "k", Types.LongType.get())));
    keys("a.parquet", 1);
    run(DEFAULTS);
    ParquetFixture.of("message m { optional int64 k; }")
        .row(1)
        .row((Object) null)
        .write(source.resolve("b.parquet"));

    assertRefused(DEFAULTS, "has a null in the column k, which the table requires");
  }

  @Test
  void storedPartitionColumnMustEqualItsFolder() throws IOException {
    write("p=1/a.parquet", "optional int64 k; optional int32 p;", 1, 2);
    assertRefused(DEFAULTS, "values of the partition column p other than its folder's");
  }

  @Test
  void icebergTableThatFoldersCannotPartitionOrThatIsNotOursToWriteIsRefused() throws IOException {
    keys("a.parquet", 1);
    IcebergFixture fixture = IcebergFixture.create(table, 2, KEY);
    fixture.table().updateSpec().addField(Expressions.bucket("k", 4)).commit();
    assertRefused(DEFAULTS, "partitioned by bucket[4] of k");
    assertRefused(DEFAULTS.withFormat(Format.DELTA), "its format is Iceberg");
    assertRefused(
        source, table.resolve("metadata/v1.metadata.json"), DEFAULTS, "not the table's newest");

    Path moved = Files.move(table, folder.resolve("moved"));
    assertRefused(source, moved, DEFAULTS, "copied or moved");

    Files.move(moved, table);
    Files.delete(table.resolve("metadata/v1.metadata.json"));
    Files.move(
        fixture.metadataFile(),
        table.resolve("metadata/00001-0b5d2a3e-7c1f-4e0a-9a55-1f2e3d4c5b6a.metadata.json"));
    assertRefused(DEFAULTS, "belongs to an Iceberg catalog");
  }

  @Test
  void placesWhereRowsWouldBeDoubledBroughtBackOrCleanedUpAreRefused() throws IOException {
    Path file = keys("a.parquet", 1);
    Path copy = table.resolve(run(DEFAULTS).files().get(0).path());
    Path elsewhere = folder.resolve("new");

    assertRefused(source, source.resolve("inner"), DEFAULTS, "lies within the source");
    assertRefused(file, source, DEFAULTS, "a.parquet is in the way");
    assertRefused(source, table.resolve("inner"), DEFAULTS, "lies within the table");
    assertRefused(table, elsewhere, DEFAULTS, "rows that were deleted");
    assertRefused(copy, elsewhere, DEFAULTS, "belongs to the table " + table);
    assertThatThrownBy(
            () ->
                lakestats.importFiles(
                    List.of(source.toString(), file.toString()), table.toString(), DEFAULTS))
        .hasMessageContaining("among the sources twice");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      DELTA   | delta.enableRowTracking          | true  | set it with ALTER TABLE afterwards
      DELTA   | delta.columnMapping.mode         | name  | set it with ALTER TABLE afterwards
      DELTA   | delta.dataSkippingNumIndexedCols | -2    | from -1 up
      DELTA   | delta.dataSkippingStatsColumns   | n     | n is no such column
      ICEBERG | write.metadata.metrics.default   | nnoe  | none, counts
      ICEBERG | format-version                   | 4     | 1, 2 or 3
      """)
  void propertyThatCannotBeHonouredIsRefused(
      Format format, String name, String value, String reason) throws IOException {
    keys("a.parquet", 1);
    assertRefused(DEFAULTS.withFormat(format).withProperty(name, value), reason);
  }
}
