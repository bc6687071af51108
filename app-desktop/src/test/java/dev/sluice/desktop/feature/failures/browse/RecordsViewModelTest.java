package dev.sluice.desktop.feature.failures.browse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.feature.failures.query.FailureFilter;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Page;
import dev.sluice.domain.api.FailureApi.PageRequest;
import dev.sluice.domain.api.FailureApi.Progress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A long search, against a runtime that answers each page only when the test says so. */
class RecordsViewModelTest {
    private record Call(PageRequest request, CompletableFuture<Page> answer) {}

    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private final ViewModelFixture fixture = new ViewModelFixture();
    private final QueryViewModel queries = new QueryViewModel();
    private final RecordsViewModel model = new RecordsViewModel(
            fixture.workspace(), queries, new CausesViewModel(fixture.workspace(), new QueryViewModel()));

    @BeforeEach
    void start() {
        fixture.answer(FailureApi.PAGE, this::waitForAnswer);
        queries.open(new FailureQuery("acme/markets/stock_price", null, FailureFilter.OPEN.withSearch("needle")));
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    @Test
    void aSearchGoesOnThroughEmptyPagesStopsWhenToldAndContinuesFromThere() {
        next().answer().complete(new Page(List.of(), new Progress(250, 1000, "250")));
        Call second = next();
        assertThat(second.request().after()).isEqualTo("250");
        assertThat(model.searchProgress().text()).isEqualTo("Searching… 250 of 1,000");

        model.searchProgress().action().run();

        fixture.runUntil(
                () -> second.answer().isCancelled() && !model.pages.busy().get());
        assertThat(model.searchProgress().text()).isEqualTo("Search stopped at 250 of 1,000");
        assertThat(calls).isEmpty();

        model.searchProgress().action().run();

        Call again = next();
        assertThat(again.request().after()).isEqualTo("250");
        again.answer().complete(new Page(List.of(), new Progress(1000, 1000, null)));
        fixture.runUntil(() -> model.count().equals("0 failures"));
        assertThat(model.searchProgress()).isNull();
    }

    @Test
    void aNewSearchCancelsTheOneBefore() {
        Call first = next();

        queries.change(filter -> filter.withSearch("pin"));

        assertThat(next().request().selection().search()).isEqualTo("pin");
        fixture.runUntil(first.answer()::isCancelled);
    }

    private Call next() {
        fixture.runUntil(() -> !calls.isEmpty());
        return calls.remove();
    }

    private Page waitForAnswer(PageRequest request) {
        var call = new Call(request, new CompletableFuture<>());
        calls.add(call);
        try {
            return call.answer().get();
        } catch (InterruptedException | ExecutionException e) {
            call.answer().cancel(false);
            throw new CancellationException();
        }
    }
}
