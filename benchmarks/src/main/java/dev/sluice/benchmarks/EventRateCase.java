package dev.sluice.benchmarks;

import dev.sluice.benchmarks.Result.Goal;
import dev.sluice.benchmarks.Rounds.Medians;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "event-rate",
        description = "Single events on 64 connections, against workflows for each message and a bare endpoint.")
final class EventRateCase extends Case {
    @Option(names = "--seconds", paramLabel = "N", description = "How long each side is loaded; 30 by default.")
    int seconds = 30;

    @Override
    void run(Trial trial) throws Exception {
        Duration length = Duration.ofMillis(trial.size(seconds * 1000, 200));
        Rig rig = trial.rig();
        var orders = new Orders(rig, 1);
        Orders.Delivery sluice;
        try (HttpLoad load = orders.connect(Orders.CONNECTIONS)) {
            // The optimising compiler shares the cores too, and needs about a minute on two of them.
            orders.deliver(load, length.multipliedBy(2));
            CpuTimes before = rig.cpu();
            sluice = orders.deliver(load, length);
            trial.note(
                    "CPU time for each event: %s.",
                    rig.cpu().since(before).each(sluice.answers().count()));
        }
        orders.checkAndDrop();
        HttpLoad.Answers answers = sluice.answers();

        trial.report(Result.against(
                "Single events through a branch and a step, in MongoDB",
                "Three workflows and seven activities for each",
                new Medians(sluice.perSecond(), perMessage(trial, rig, length)),
                "/s",
                Goal.atLeast(1000)));
        trial.report(Result.against(
                "The same load, requests answered",
                "A bare Javalin endpoint",
                new Medians(
                        answers.perSecond(), bare(trial, rig, orders, length).perSecond()),
                "/s",
                Goal.atLeast(0.15)));
        trial.report(Result.against(
                "The same load, p99 of the answers",
                "Their p50",
                new Medians(answers.millisAt(99), answers.millisAt(50)),
                "ms",
                Goal.atMost(10)));
        // A backlog that grew by a twentieth of the load would take longer than this to drain.
        trial.report(Result.alone(
                "The same load, from the last answer to an empty backlog",
                sluice.seconds() - answers.seconds(),
                "s",
                Goal.under(seconds / 20.0, "s")));
    }

    private static double perMessage(Trial trial, Rig rig, Duration length) throws Exception {
        trial.settle(rig);
        int callers = trial.size(Orders.CONNECTIONS, 2);
        try (var peer = new TemporalPeer(rig)) {
            peer.perMessageRate(Math.ceilDiv(callers, 4), length.dividedBy(6));
            return peer.perMessageRate(callers, length);
        }
    }

    private static HttpLoad.Answers bare(Trial trial, Rig rig, Orders orders, Duration length) throws Exception {
        trial.settle(rig);
        try (var endpoint = new BareEndpoint(trial.plainJvmOptions());
                var load = new HttpLoad(endpoint.url(), Orders.CONNECTIONS)) {
            load.send(length.dividedBy(2), orders::request);
            return load.send(length, orders::request);
        }
    }
}
