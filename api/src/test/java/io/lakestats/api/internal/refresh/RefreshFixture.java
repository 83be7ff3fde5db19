package io.lakestats.api.internal.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakestats.api.Lakestats;
import io.lakestats.api.RefreshOptions;
import io.lakestats.api.RefreshResult;
import io.lakestats.api.TableStatistics;
import io.lakestats.api.TableStatus;
import io.lakestats.api.internal.refresh.ModelTable.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A dictionary, and ways to refresh a model table and to look at what is stored. */
abstract class RefreshFixture {
  @TempDir Path folder;
  Lakestats lakestats;

  @BeforeEach
  void open() {
    lakestats = Lakestats.open(folder.resolve("stats.db").toString());
  }

  @AfterEach
  void close() {
    lakestats.close();
  }

  ModelTable analyzed(Format format, int files, int rowsEach) throws IOException {
    ModelTable table = format.create(folder.resolve("t"), new Random(1));
    table.append(files, rowsEach);
    assertThat(lakestats.analyze(path(table)).filesRead()).isEqualTo(files);
    return table;
  }

  RefreshResult refreshRightly(ModelTable table) {
    RefreshResult result = refresh(table);
    assertThat(result.error()).isEmpty();
    Truth.assertDescribe(show(table), table.rows());
    return result;
  }

  RefreshResult refresh(ModelTable table) {
    return refresh(table, RefreshOptions.defaults());
  }

  RefreshResult refresh(ModelTable table, RefreshOptions options) {
    return lakestats.refresh(List.of(path(table)), options).get(0);
  }

  TableStatus status(ModelTable table) {
    return lakestats.status(List.of(path(table))).get(0);
  }

  TableStatistics show(ModelTable table) {
    return lakestats.show(path(table));
  }

  long count(String query) {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("stats.db"));
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      assertThat(result.next()).isTrue();
      return result.getLong(1);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  static String path(ModelTable table) {
    return table.folder.toString();
  }
}
