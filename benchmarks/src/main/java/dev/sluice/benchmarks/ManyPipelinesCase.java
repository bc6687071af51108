package dev.sluice.benchmarks;

import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "many-pipelines", description = "The load of event-rate spread over ten pipelines, against one.")
final class ManyPipelinesCase extends Case {
    @Option(names = "--pipelines", paramLabel = "N", description = "How many the smaller side has; 1 by default.")
    int pipelines = 1;

    @Override
    void run(Trial trial) throws Exception {
        Rig rig = trial.rig();
        int few = Math.max(1, pipelines);
        var many = new Orders(rig, few * 10);
        var base = new Orders(rig, few);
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

    private static double rate(Trial trial, Rig rig, Orders orders, int millis) throws Exception {
        try (HttpLoad load = orders.connect(Orders.CONNECTIONS)) {
            CpuTimes before = rig.cpu();
            Orders.Delivery delivery = orders.deliver(load, Duration.ofMillis(millis));
            trial.say(
                    "  %,.0f/s; CPU for each: %s",
                    delivery.perSecond(),
                    rig.cpu().since(before).each(delivery.answers().count()));
            return delivery.perSecond();
        }
    }
}
