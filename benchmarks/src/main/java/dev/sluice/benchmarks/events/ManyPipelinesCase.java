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
    public void run(BenchRun trial) throws Exception {
        BenchRuntime rig = trial.rig();
        int few = Math.max(1, pipelines);
        var many = new OrderPipelines(rig, few * 10);
        var base = new OrderPipelines(rig, few);
        trial.settle(rig);
        int millis = trial.size(30_000, 100);
        if (!trial.tiny()) {
            rate(trial, rig, many, millis / 2);
            rate(trial, rig, base, millis / 6);
        }
        trial.report(Result.against(
                "Events spread over " + few * 10 + " pipelines, in MongoDB",
                "Over " + few,
                trial.rounds(0, 3).compare(() -> rate(trial, rig, many, millis), () -> rate(trial, rig, base, millis)),
                "/s",
                new Result.Goal("Within 20%", 0.8, 1.2)));
        many.checkAndDrop();
        base.checkAndDrop();
    }

    private static double rate(BenchRun trial, BenchRuntime rig, OrderPipelines orders, int millis) throws Exception {
        try (HttpLoad load = orders.connect(OrderPipelines.CONNECTIONS)) {
            CpuTimes before = rig.cpu();
            OrderPipelines.Delivery delivery = orders.deliver(load, Duration.ofMillis(millis));
            trial.say(
                    "  %,.0f/s; CPU for each: %s",
                    delivery.perSecond(),
                    rig.cpu().since(before).each(delivery.answers().count()));
            return delivery.perSecond();
        }
    }
}
