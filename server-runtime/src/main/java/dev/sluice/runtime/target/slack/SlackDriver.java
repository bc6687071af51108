package dev.sluice.runtime.target.slack;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.target.http.HttpDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Opens Slack targets. Those that post to one channel share its pace. */
public final class SlackDriver {
    private final HttpDriver http;
    private final ConcurrentMap<Channel, ChannelRateLimit> paces = new ConcurrentHashMap<>();

    private record Channel(Connector.Slack workspace, String name) {}

    public SlackDriver(HttpDriver http) {
        this.http = http;
    }

    public TargetWriter open(Connector.Slack connector, Target.Slack target) {
        return new SlackWriter(
                new SlackMethod(http, target.connector(), connector, "chat.postMessage"),
                target,
                paces.computeIfAbsent(new Channel(connector, target.channel()), _ -> new ChannelRateLimit()));
    }

    public Finding check(String name, Connector.Slack connector) throws InterruptedException {
        return new SlackMethod(http, name, connector, "auth.test")
                .call(Json.object())
                .map(rebuff -> Finding.fault(rebuff.problem()))
                .orElse(Finding.good("Slack knows the token. The app must also be a member of each channel."));
    }
}
