package dev.sluice.runtime.destination.slack;

import dev.sluice.domain.destination.Connector;
import dev.sluice.domain.destination.Finding;
import dev.sluice.domain.destination.Target;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.destination.http.HttpDestinations;
import dev.sluice.runtime.execution.Destination;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Opens Slack targets. Those that post to one channel share its pace. */
public final class SlackDestinations {
    private final HttpDestinations http;
    private final ConcurrentMap<Channel, Pace> paces = new ConcurrentHashMap<>();

    private record Channel(Connector.Slack workspace, String name) {}

    public SlackDestinations(HttpDestinations http) {
        this.http = http;
    }

    public Destination open(Connector.Slack connector, Target.Slack target) {
        return new SlackDestination(
                new SlackMethod(http, target.connector(), connector, "chat.postMessage"),
                target,
                paces.computeIfAbsent(new Channel(connector, target.channel()), _ -> new Pace()));
    }

    public Finding check(String name, Connector.Slack connector) throws InterruptedException {
        return new SlackMethod(http, name, connector, "auth.test")
                .call(Json.object())
                .map(rebuff -> Finding.fault(rebuff.problem()))
                .orElse(Finding.good("Slack knows the token. The app must also be a member of each channel."));
    }
}
