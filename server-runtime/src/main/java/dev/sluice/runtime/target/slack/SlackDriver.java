package dev.sluice.runtime.target.slack;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.SlackKind.SlackConnector;
import dev.sluice.domain.target.SlackKind.SlackTarget;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.http.HttpDriver;
import dev.sluice.runtime.target.spi.TargetDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Posts to Slack channels. Targets that post to the same channel share its rate limit. */
public final class SlackDriver implements TargetDriver<SlackConnector, SlackTarget> {
    private final HttpDriver http;
    private final ConcurrentMap<Channel, ChannelRateLimit> rateLimits = new ConcurrentHashMap<>();

    private record Channel(SlackConnector workspace, String name) {}

    public SlackDriver(HttpDriver http) {
        this.http = http;
    }

    @Override
    public List<String> hosts(String name, SlackConnector connector) {
        return List.of(connector.apiUrl().getHost());
    }

    @Override
    public TargetWriter open(LivePipeline pipeline, String name, SlackConnector connector, SlackTarget target) {
        return new SlackWriter(
                new SlackMethod(http, name, connector, "chat.postMessage"),
                target,
                rateLimits.computeIfAbsent(new Channel(connector, target.channel()), _ -> new ChannelRateLimit()));
    }

    @Override
    public List<Finding> check(ProjectRef project, String name, SlackConnector connector, List<SlackTarget> targets)
            throws InterruptedException {
        return List.of(new SlackMethod(http, name, connector, "auth.test")
                .call(Json.object())
                .map(rejected -> Finding.fault(rejected.problem()))
                .orElse(Finding.good("Slack knows the token. The app must also be a member of each channel.")));
    }
}
