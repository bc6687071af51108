package dev.sluice.benchmarks.events;

import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.CpuTimes;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Result.Goal;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.benchmarks.harness.Rounds.Medians;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "event-rate",
        description = "Single events on 64 connections, against workflows for each message and a bare endpoint.")
public final class EventRateCase extends Case {
    @Option(names = "--seconds", paramLabel = "N", description = "How long each side is loaded; 30 by default.")
    int seconds = 30;

    @Override
    public void run(BenchRun bench) throws Exception {
        Duration length = Duration.ofMillis(bench.size(seconds * 1000, 200));
        BenchRuntime runtime = bench.runtime();
        var orders = new OrderPipelines(runtime, 1);
        int rounds = bench.size(3, 1);
        List<OrderPipelines.Delivery> sluice = new ArrayList<>();
        try (HttpLoad load = orders.connect(OrderPipelines.CONNECTIONS)) {
            // A warm-up: on two cores the JIT compiler needs this long.
            orders.deliver(load, length);
            CpuTimes before = runtime.cpu();
            for (int round = 0; round < rounds; round++) {
                sluice.add(orders.deliver(load, length));
            }
            long events =
                    sluice.stream().mapToLong(each -> each.answers().count()).sum();
            bench.note(
                    "CPU time for each event: %s.", runtime.cpu().since(before).each(events));
        }
        orders.checkAndDrop();
        HttpLoad.Answers worst = sluice.stream()
                .map(OrderPipelines.Delivery::answers)
                .max(Comparator.comparingDouble(each -> each.millisAt(99) / each.millisAt(50)))
                .orElseThrow();

        bench.report(Result.against(
                "Single events through a branch and a step, in MongoDB",
                "Three workflows and seven activities for each",
                new Medians(
                        Rounds.medianOf(sluice, OrderPipelines.Delivery::perSecond),
                        perMessage(bench, runtime, length)),
                "/s",
                Goal.atLeast(1000)));
        bench.report(Result.against(
                "The same load, requests answered",
                "A bare Javalin endpoint",
                new Medians(
                        Rounds.medianOf(sluice, each -> each.answers().perSecond()),
                        bare(bench, runtime, orders, length)),
                "/s",
                Goal.atLeast(0.15)));
        bench.report(Result.against(
                "The same load, p99 of the answers",
                "Their p50",
                new Medians(worst.millisAt(99), worst.millisAt(50)),
                "ms",
                Goal.atMost(10)));
        // A backlog that grew by a twentieth of the load would take longer than this to drain.
        bench.report(Result.alone(
                "The same load, from the last answer to an empty backlog",
                Rounds.medianOf(sluice, each -> each.seconds() - each.answers().seconds()),
                "s",
                Goal.under(seconds / 20.0, "s")));
    }

    private static double perMessage(BenchRun bench, BenchRuntime runtime, Duration length) throws Exception {
        bench.settle(runtime);
        int callers = bench.size(OrderPipelines.CONNECTIONS, 2);
        try (var peer = new TemporalPeer(runtime)) {
            peer.perMessageRate(Math.ceilDiv(callers, 4), length.dividedBy(6));
            return peer.perMessageRate(callers, length);
        }
    }

    private static double bare(BenchRun bench, BenchRuntime runtime, OrderPipelines orders, Duration length)
            throws Exception {
        bench.settle(runtime);
        try (var endpoint = new BareEndpoint(bench.plainJvmOptions());
                var load = new HttpLoad(endpoint.url(), OrderPipelines.CONNECTIONS)) {
            load.send(length.dividedBy(2), orders::request);
            return bench.rounds(0, 3)
                    .median(() ->
                            load.send(length.dividedBy(3), orders::request).perSecond());
        }
    }
}
