package io.lakestats.spark.internal.optimizer;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Remembers answers from query to query, for dashboards that repeat theirs. A question holds its
 * tables' models, so new statistics make it a new one. Not thread-safe.
 */
final class RecentAnswers<Q, A> {
  // Several hundred queries, each with some dozens of nodes.
  private static final int MOST = 20_000;

  // Softly, since it keeps models alive that nothing else needs.
  private SoftReference<Map<Q, A>> kept = new SoftReference<>(null);

  A get(Q question, Function<Q, A> answer) {
    Map<Q, A> answers = kept.get();
    if (answers == null) {
      answers = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
      kept = new SoftReference<>(answers);
    }
    A found = answers.computeIfAbsent(question, answer);
    if (answers.size() > MOST) {
      answers.remove(answers.keySet().iterator().next());
    }
    return found;
  }

  void clear() {
    kept.clear();
  }
}
