package dev.sluice.runtime.target.slack;

import static dev.sluice.runtime.target.spi.TargetProblems.refused;
import static dev.sluice.runtime.target.spi.TargetProblems.unavailable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.target.ConnectionOptions;
import dev.sluice.domain.target.HttpKind.HttpConnector;
import dev.sluice.domain.target.SlackKind.SlackConnector;
import dev.sluice.runtime.target.http.HttpDriver;
import dev.sluice.runtime.target.http.HttpEndpoint;
import dev.sluice.runtime.target.http.HttpEndpoint.Rejected;
import dev.sluice.runtime.target.http.HttpEndpoint.Scope;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One method of Slack's Web API, which reports most errors as a 200 with {@code "ok": false}. */
final class SlackMethod {
    private static final int OK = 200;
    private static final Set<String> TRANSIENT_ERRORS = Set.of(
            "ratelimited", "rate_limited", "service_unavailable", "internal_error", "fatal_error", "request_timeout");

    private final String name;
    private final HttpEndpoint endpoint;

    SlackMethod(HttpDriver http, String name, SlackConnector connector, String method) {
        this.name = name;
        this.endpoint = http.endpoint(
                name,
                new HttpConnector(
                        URI.create(connector.apiUrl().toString().replaceFirst("/*$", "/" + method)),
                        Map.of("Authorization", "Bearer " + connector.token().value()),
                        ConnectionOptions.DEFAULT));
    }

    /** Calls the method. Returns empty if it succeeded. */
    Optional<Rejected> call(ObjectNode arguments) throws InterruptedException {
        return switch (endpoint.post(
                Json.bytes(arguments), Map.of("Content-Type", "application/json; charset=utf-8"))) {
            case Rejected rejected -> Optional.of(rejected);
            case HttpEndpoint.Accepted(String body) -> read(body);
        };
    }

    private Optional<Rejected> read(String body) {
        JsonNode reply;
        try {
            reply = Json.parse(body);
        } catch (MalformedJsonException e) {
            reply = Json.object();
        }
        if (!reply.path("ok").isBoolean()) {
            return Optional.of(rejected(
                    Scope.ENDPOINT,
                    unavailable(name + " answered in a way that Slack does not", "Check the connector's apiUrl.")));
        }
        return reply.path("ok").booleanValue()
                ? Optional.empty()
                : Optional.of(
                        explain(endpoint.redactedExcerpt(reply.path("error").asText())));
    }

    private Rejected explain(String error) {
        String cause = name + " answered " + error;
        if (TRANSIENT_ERRORS.contains(error)) {
            return rejected(Scope.ENDPOINT, unavailable(cause, "Slack is busy or down."));
        }
        String setupAdvice = switch (error) {
            case "not_authed", "invalid_auth", "token_revoked", "token_expired", "account_inactive" ->
                "Slack refused the token. Give the connector a valid one.";
            case "missing_scope", "no_permission", "not_allowed_token_type", "restricted_action" ->
                "The token lacks permission. Give the app the scope chat:write.";
            case "channel_not_found", "not_in_channel", "is_archived" ->
                "Check the target's channel, and invite the app to it.";
            default -> null;
        };
        return setupAdvice != null
                ? rejected(Scope.ENDPOINT, refused(cause, setupAdvice))
                : rejected(
                        Scope.RECORDS,
                        refused(cause, "Slack would not take this message. Correct the record or the template."));
    }

    private static Rejected rejected(Scope scope, Problem problem) {
        return new Rejected(OK, scope, problem, Duration.ZERO);
    }
}
