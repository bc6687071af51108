package dev.sluice.desktop.feature.failures.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.desktop.feature.failures.query.FailureFilter;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.FailureApi.Page;
import dev.sluice.domain.api.FailureApi.PageRequest;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.client.AdminApi;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A long search, against a runtime that answers each part only when the test says so. */
class RecordsViewModelTest {
    private record Call(PageRequest request, CompletableFuture<Page> answer) {}

    private final BlockingQueue<Call> calls = new LinkedBlockingQueue<>();
    private final BackgroundExecutor background = new BackgroundExecutor();
    private final QueryViewModel queries = new QueryViewModel();
    private RecordsViewModel model;

    @BeforeEach
    void start() {
        Fx.start();
        var requests = new Requests(background);
        var workspace = new Workspace(new SlowApi(), requests, null, null, null, null, null, null, null, null);
        Fx.run(() -> {
            model = new RecordsViewModel(workspace, queries, new CausesViewModel(workspace, new QueryViewModel()));
            requests.setActive(true);
            queries.open(new FailureQuery("acme/markets/stock_price", null, FailureFilter.OPEN.withSearch("needle")));
        });
    }

    @AfterEach
    void stop() {
        background.close();
    }

    @Test
    void aSearchGoesOnThroughEmptyPartsStopsWhenToldAndContinuesFromThere() throws InterruptedException {
        next().answer().complete(new Page(List.of(), new Progress(250, 1000, "250")));
        Call second = next();
        assertThat(second.request().after()).isEqualTo("250");
        assertThat(Fx.get(() -> model.isSearching() ? model.loaded().progress().examined() : -1))
                .isEqualTo(250);

        Fx.run(model::stop);
        await().until(second.answer()::isCancelled);
        await().until(() -> Fx.get(() -> model.isStopped() && !model.isSearching()));
        assertThat(calls).isEmpty();

        Fx.run(model::resume);
        Call again = next();
        assertThat(again.request().after()).isEqualTo("250");
        again.answer().complete(new Page(List.of(), new Progress(1000, 1000, null)));
        await().until(() -> Fx.get(model::count).equals("0 failures"));
        assertThat(Fx.get(model::isSearching)).isFalse();
    }

    @Test
    void aNewSearchCancelsTheOneBefore() throws InterruptedException {
        Call first = next();

        Fx.run(() -> queries.change(filter -> filter.withSearch("pin")));

        assertThat(next().request().selection().search()).isEqualTo("pin");
        await().until(first.answer()::isCancelled);
    }

    private Call next() throws InterruptedException {
        return Objects.requireNonNull(calls.poll(1, TimeUnit.MINUTES), "No page was asked for");
    }

    private final class SlowApi implements AdminApi {
        @Override
        public <Q, R> R call(Endpoint<Q, R> endpoint, Q request) {
            var call = new Call((PageRequest) request, new CompletableFuture<>());
            calls.add(call);
            try {
                return endpoint.response().cast(call.answer().get());
            } catch (InterruptedException | ExecutionException e) {
                call.answer().cancel(false);
                throw new CancellationException();
            }
        }

        @Override
        public <Q, R> R upload(Endpoint<Q, R> endpoint, Q request, InputStream body, long length) {
            throw new UnsupportedOperationException();
        }

        @Override
        public <Q> InputStream download(Endpoint<Q, Endpoint.Bytes> endpoint, Q request) {
            throw new UnsupportedOperationException();
        }
    }
}
