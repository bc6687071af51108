package dev.sluice.benchmarks.events;

import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Result;
import java.time.Duration;
import picocli.CommandLine.Command;

@Command(name = "lone-event", description = "One event on an idle runtime, against one workflow with one activity.")
public final class LoneEventCase extends Case {
    /** Lets the other side's workflow end, so that each finds the machine idle. */
    private static final Duration REST = Duration.ofMillis(150);

    @Override
    public void run(BenchRun bench) throws Exception {
        BenchRuntime runtime = bench.runtime();
        var orders = new OrderPipelines(runtime, 1);
        bench.settle(runtime);
        try (HttpLoad load = orders.connect(1);
                var peer = new TemporalPeer(runtime)) {
            bench.report(Result.against(
                    "One event on an idle runtime, from request to target",
                    "One workflow with one activity",
                    bench.rounds(20, 41)
                            .compare(
                                    () -> {
                                        Thread.sleep(REST);
                                        return orders.deliver(load, Duration.ZERO)
                                                        .seconds()
                                                * 1000;
                                    },
                                    () -> {
                                        Thread.sleep(REST);
                                        return peer.oneActivityMillis();
                                    }),
                    "ms",
                    Result.Goal.atMost(2)));
        }
        orders.checkAndDrop();
    }
}
