package dev.sluice.desktop.feature.failures.find;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.feature.failures.scope.Filter;
import dev.sluice.desktop.feature.failures.scope.Query;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.Page;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.json.Json;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ListingTest {
    private static final Query QUERY = new Query("acme/markets/stock_price", null, Filter.OPEN);

    @Test
    void aFreshHeadReplacesItsStretchAndKeepsTheRowsAndTheCursorBelow() {
        Listing shown = Listing.before(QUERY).plus(page("old", "e", "d", "c", "b", "a"));

        Listing now = shown.withHead(page("new", "f", "e", "c"));

        assertThat(now.rows()).extracting(Failure::id).containsExactly("f", "e", "c", "b", "a");
        assertThat(now.progress().next()).isEqualTo("old");
    }

    @Test
    void aFloodOfNewRowsLeavesNoGap() {
        Listing now = Listing.before(QUERY).plus(page("old", "b", "a")).withHead(page("new", "z", "y"));

        assertThat(now.rows()).extracting(Failure::id).containsExactly("z", "y");
        assertThat(now.progress().next()).isEqualTo("new");
    }

    @Test
    void aHeadThatIsEverythingDropsWhatLayBelowIt() {
        Listing now = Listing.before(QUERY).plus(page("old", "c", "b", "a")).withHead(page(null, "c"));

        assertThat(now.rows()).extracting(Failure::id).containsExactly("c");
        assertThat(now.isWhole()).isTrue();
    }

    @Test
    void aFailureThatMovedUpIsShownOnce() {
        Listing now = Listing.before(QUERY).plus(page("old", "c", "b", "a")).withHead(page("new", "a", "c"));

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
