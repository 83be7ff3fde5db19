package io.lakestats.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakestats.api.internal.filestats.Import;
import io.lakestats.core.LakestatsException;
import io.lakestats.storage.internal.LocalStorage;
import io.lakestats.storage.internal.Storage;
import io.lakestats.tables.internal.formats.PathSource;
import io.lakestats.testkit.Intercepted;
import io.lakestats.testkit.ParquetFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder of Parquet files to import, and the place for their table. */
abstract class ImportFixture {
  static final ImportOptions DEFAULTS = ImportOptions.defaults();

  Path folder;
  Path source;
  Path table;
  Lakestats lakestats;

  @BeforeEach
  void open(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    source = folder.resolve("source");
    table = folder.resolve("table");
    lakestats = Lakestats.open(folder.resolve("stats.db").toString());
  }

  @AfterEach
  void close() {
    lakestats.close();
  }

  ImportResult run(ImportOptions options) {
    return lakestats.importFiles(List.of(source.toString()), table.toString(), options);
  }

  ImportResult run(ImportOptions options, Intercepted.Interceptor interceptor) {
    Storage storage = Intercepted.writes(Storage.class, new LocalStorage(), interceptor);
    return new Import(
            List.of(source.toString()), new PathSource(storage, table.toString()), options)
        .run();
  }

  void assertRefused(ImportOptions options, String reason) throws IOException {
    assertRefused(source, table, options, reason);
  }

  void assertRefused(Path from, Path into, ImportOptions options, String reason)
      throws IOException {
    List<Path> before = filesBelow(folder);
    assertThatThrownBy(
            () -> lakestats.importFiles(List.of(from.toString()), into.toString(), options))
        .isInstanceOf(LakestatsException.class)
        .hasMessageContaining(reason);
    assertThat(filesBelow(folder)).isEqualTo(before);
  }

  void assertCleanWithFiles(int files) {
    AuditResult audit = lakestats.audit(table.toString(), AuditOptions.defaults());
    assertThat(audit.findings()).isEmpty();
    assertThat(audit.files()).isEqualTo(files);
  }

  Path keys(String name, Integer... keys) {
    return ParquetFixture.of("message m { optional int64 k; }")
        .rows(Arrays.stream(keys).map(List::of).toList())
        .write(source.resolve(name));
  }

  Path write(String name, String columns, Object... row) {
    return ParquetFixture.of("message m { " + columns + " }").row(row).write(source.resolve(name));
  }

  static List<Path> filesBelow(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
