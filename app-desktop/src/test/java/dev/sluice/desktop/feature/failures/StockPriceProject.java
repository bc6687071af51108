package dev.sluice.desktop.feature.failures;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.CountRequest;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A project whose pipeline takes stock prices from files and posts them to an HTTP target. */
final class StockPriceProject implements AutoCloseable {
    static final String HEADER = "ticker,date,close,volume,trade_id";

    private static final List<String> TICKERS = List.of("AAPL", "MSFT", "NVDA", "ASML", "SAP", "SONY", "SHOP", "TSM");

    final HttpSink target = new HttpSink();
    final ProjectRef project = TestRuntime.newProject();
    final PipelineRef prices = project.pipeline("stock_price");

    private final TestRuntime runtime;
    private final Path folder;

    StockPriceProject(TestRuntime runtime, Path folder) {
        this.runtime = runtime;
        this.folder = folder;
        define(false);
    }

    void define(boolean sensitiveClose) {
        runtime.apply("""
                organisation: {code: %s, name: Acme}
                project: {code: %s, name: Markets}
                connectors: {desk: {type: http, url: "%s"}}
                pipelines:
                  - pipelineCode: stock_price
                    pipelineName: Stock prices
                    prepare:
                      - {transformation_fn: rename_key, transformation_params: {key: ticker, to: symbol}}
                      - {transformation_fn: default_value, transformation_params: {key: currency, value: USD}}
                    schema:
                      fields:
                        - {name: symbol, type: string, required: true}
                        - {name: close, type: decimal, min: 0, sensitive: %s}
                        - {name: volume, type: int}
                    startNodeId: notify
                    nodes: {notify: {type: end, target_id: desk}}
                    targets: {desk: {connector: desk}}
                """.formatted(project.organisation(), project.project(), target.url(), sensitiveClose));
    }

    /** Row 1 is on line 2, and its trade id is T00001. */
    static String row(int number, String close) {
        return "%s,2026-03-%02d,%s,%d,T%05d"
                .formatted(TICKERS.get(number % TICKERS.size()), 1 + number % 28, close, 1000 + number * 37, number);
    }

    /** Loads a file of these rows, and gives its receipt once the run has ended. */
    JsonNode load(String name, Stream<String> rows) throws IOException {
        Path file = Files.write(
                folder.resolve(name), Stream.concat(Stream.of(HEADER), rows).toList());
        return runtime.cli("ingest", file.toString(), "--pipeline", prices.toString(), "--wait", "--json")
                .json();
    }

    /** The records that the target has taken, repeats included. */
    List<JsonNode> delivered() {
        return target.received().stream().map(envelope -> envelope.path("data")).toList();
    }

    long count(FailureStatus status) {
        var request = new CountRequest(Selection.of(prices.toString()).withStatuses(status), null);
        return runtime.api().call(FailureApi.COUNT, request).count();
    }

    ConsoleDriver openConsole() {
        var console = new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), folder.resolve("console"));
        console.go(Place.of(Section.FAILURES, prices));
        return console;
    }

    @Override
    public void close() {
        target.close();
    }
}
