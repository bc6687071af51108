package dev.sluice.desktop.feature.failures.browse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.feature.failures.query.FailureFilter;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.Page;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.json.Json;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoadedFailuresTest {
    private static final FailureQuery QUERY = new FailureQuery("acme/markets/stock_price", null, FailureFilter.OPEN);

    @Test
    void aNewFirstPageReplacesItsRowsAndKeepsTheRowsAndTheCursorBelow() {
        LoadedFailures shown = LoadedFailures.empty(QUERY).plus(page("old", "e", "d", "c", "b", "a"));

        LoadedFailures now = shown.withFirstPage(page("new", "f", "e", "c"));

        assertThat(now.rows()).extracting(Failure::id).containsExactly("f", "e", "c", "b", "a");
        assertThat(now.progress().next()).isEqualTo("old");
    }

    @Test
    void aFloodOfNewRowsLeavesNoGap() {
        LoadedFailures now =
                LoadedFailures.empty(QUERY).plus(page("old", "b", "a")).withFirstPage(page("new", "z", "y"));

        assertThat(now.rows()).extracting(Failure::id).containsExactly("z", "y");
        assertThat(now.progress().next()).isEqualTo("new");
    }

    @Test
    void aFirstPageThatIsAlsoTheLastDropsTheRowsBelowIt() {
        LoadedFailures now =
                LoadedFailures.empty(QUERY).plus(page("old", "c", "b", "a")).withFirstPage(page(null, "c"));

        assertThat(now.rows()).extracting(Failure::id).containsExactly("c");
        assertThat(now.isComplete()).isTrue();
    }

    @Test
    void aFailureThatMovedUpIsShownOnce() {
        LoadedFailures now =
                LoadedFailures.empty(QUERY).plus(page("old", "c", "b", "a")).withFirstPage(page("new", "a", "c"));

        assertThat(now.rows()).extracting(Failure::id).containsExactly("a", "c", "b");
    }

    private static Page page(String next, String... ids) {
        return new Page(
                Stream.of(ids)
                        .map(id -> Json.read("{\"id\": \"" + id + "\", \"attempts\": 1}", Failure.class))
                        .toList(),
                new Progress(0, 0, next));
    }
}
