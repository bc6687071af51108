package dev.sluice.runtime.target.slack;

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

/** One method of Slack's Web API, which reports most errors as a 200 with {@code "ok": false}. */
final class SlackMethod {
    private static final int OK = 200;

    private final String name;
    private final HttpEndpoint poster;

    SlackMethod(HttpDriver http, String name, SlackConnector connector, String method) {
        this.name = name;
        this.poster = http.endpoint(
                name,
                new HttpConnector(
                        URI.create(connector.apiUrl().toString().replaceFirst("/*$", "/" + method)),
                        Map.of("Authorization", "Bearer " + connector.token().value()),
                        ConnectionOptions.DEFAULT));
    }

    /** Empty if Slack did it. */
    Optional<Rejected> call(ObjectNode arguments) throws InterruptedException {
        return switch (poster.post(Json.bytes(arguments), Map.of("Content-Type", "application/json; charset=utf-8"))) {
            case Rejected rebuff -> Optional.of(rebuff);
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
            return Optional.of(rebuff(
                    Scope.ENDPOINT,
                    Problem.Type.TARGET_UNAVAILABLE,
                    "in a way that Slack does not",
                    "Check the connector's apiUrl."));
        }
        return reply.path("ok").booleanValue()
                ? Optional.empty()
                : Optional.of(explain(poster.redactedExcerpt(reply.path("error").asText())));
    }

    private Rejected explain(String error) {
        return switch (error) {
            case "ratelimited",
                    "rate_limited",
                    "service_unavailable",
                    "internal_error",
                    "fatal_error",
                    "request_timeout" ->
                rebuff(Scope.ENDPOINT, Problem.Type.TARGET_UNAVAILABLE, error, "Slack is busy or down.");
            case "not_authed", "invalid_auth", "token_revoked", "token_expired", "account_inactive" ->
                rebuff(
                        Scope.ENDPOINT,
                        Problem.Type.TARGET_REFUSED,
                        error,
                        "Slack refused the token. Give the connector a valid one.");
            case "missing_scope", "no_permission", "not_allowed_token_type", "restricted_action" ->
                rebuff(
                        Scope.ENDPOINT,
                        Problem.Type.TARGET_REFUSED,
                        error,
                        "The token lacks permission. Give the app the scope chat:write.");
            case "channel_not_found", "not_in_channel", "is_archived" ->
                rebuff(
                        Scope.ENDPOINT,
                        Problem.Type.TARGET_REFUSED,
                        error,
                        "Check the target's channel, and invite the app to it.");
            default ->
                rebuff(
                        Scope.RECORDS,
                        Problem.Type.TARGET_REFUSED,
                        error,
                        "Slack would not take this message. Correct the record or the template.");
        };
    }

    private Rejected rebuff(Scope scope, Problem.Type type, String answer, String advice) {
        return new Rejected(OK, scope, Problem.of(type, name + " answered " + answer, advice), Duration.ZERO);
    }
}
