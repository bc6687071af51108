package dev.sluice.benchmarks.events;

import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.CpuTimes;
import dev.sluice.benchmarks.harness.Result;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "many-pipelines", description = "The load of event-rate spread over ten pipelines, against one.")
public final class ManyPipelinesCase extends Case {
    @Option(names = "--pipelines", paramLabel = "N", description = "How many the smaller side has; 1 by default.")
    int pipelines = 1;

    @Override
    public void run(BenchRun bench) throws Exception {
        BenchRuntime runtime = bench.runtime();
        int few = Math.max(1, pipelines);
        var many = new OrderPipelines(runtime, few * 10);
        var base = new OrderPipelines(runtime, few);
        bench.settle(runtime);
        int millis = bench.size(30_000, 100);
        if (!bench.tiny()) {
            rate(bench, runtime, many, millis / 2);
            rate(bench, runtime, base, millis / 6);
        }
        bench.report(Result.against(
                "Events spread over " + few * 10 + " pipelines, in MongoDB",
                "Over " + few,
                bench.rounds(0, 3)
                        .compare(() -> rate(bench, runtime, many, millis), () -> rate(bench, runtime, base, millis)),
                "/s",
                new Result.Goal("Within 20%", 0.8, 1.2)));
        many.checkAndDrop();
        base.checkAndDrop();
    }

    private static double rate(BenchRun bench, BenchRuntime runtime, OrderPipelines orders, int millis)
            throws Exception {
        try (HttpLoad load = orders.connect(OrderPipelines.CONNECTIONS)) {
            CpuTimes before = runtime.cpu();
            OrderPipelines.Delivery delivery = orders.deliver(load, Duration.ofMillis(millis));
            bench.say(
                    "  %,.0f/s; CPU for each: %s",
                    delivery.perSecond(),
                    runtime.cpu().since(before).each(delivery.answers().count()));
            return delivery.perSecond();
        }
    }
}
