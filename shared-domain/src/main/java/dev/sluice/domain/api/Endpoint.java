package dev.sluice.domain.api;

import java.util.List;
import java.util.regex.Pattern;

/**
 * One route of the admin API.
 *
 * <p>The request is a record. Components named in the path template go there: {@code {project}} stands for the two
 * segments of a {@code ProjectRef} and {@code {pipeline}} for the three of a {@code PipelineRef}. The others go in the
 * query for GET and DELETE, and for a route that takes {@link Bytes} (so keep those flat), and else in a JSON body.
 *
 * @param takesBytes whether the body is a stream of bytes
 * @param response a record, or {@link Bytes} for a stream
 */
public record Endpoint<Q, R>(
        Method method, String template, String summary, Class<Q> request, Class<R> response, boolean takesBytes) {
    public static final String ROOT = "/api/v1";

    private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");

    public enum Method {
        GET,
        POST,
        PUT,
        DELETE
    }

    /** A request or a reply with nothing in it. */
    public record None() {}

    /** Marks a reply that is streamed and not JSON. */
    public record Bytes() {}

    public static <Q, R> Endpoint<Q, R> get(String template, String summary, Class<Q> request, Class<R> response) {
        return new Endpoint<>(Method.GET, template, summary, request, response, false);
    }

    public static <Q, R> Endpoint<Q, R> post(String template, String summary, Class<Q> request, Class<R> response) {
        return new Endpoint<>(Method.POST, template, summary, request, response, false);
    }

    public static <Q, R> Endpoint<Q, R> put(String template, String summary, Class<Q> request, Class<R> response) {
        return new Endpoint<>(Method.PUT, template, summary, request, response, false);
    }

    public static <Q, R> Endpoint<Q, R> delete(String template, String summary, Class<Q> request, Class<R> response) {
        return new Endpoint<>(Method.DELETE, template, summary, request, response, false);
    }

    public static <Q, R> Endpoint<Q, R> putBytes(String template, String summary, Class<Q> request, Class<R> response) {
        return new Endpoint<>(Method.PUT, template, summary, request, response, true);
    }

    /** The names of the path segments that one variable of a template stands for. */
    public static List<String> segments(String variable) {
        return switch (variable) {
            case "project" -> List.of("organisation", "project");
            case "pipeline" -> List.of("organisation", "project", "pipeline");
            default -> List.of(variable);
        };
    }

    /** The request's components that travel in the path. */
    public List<String> variables() {
        return VARIABLE.matcher(template).results().map(match -> match.group(1)).toList();
    }

    /** The whole path, with one placeholder for each segment. */
    public String path() {
        return ROOT
                + VARIABLE.matcher(template)
                        .replaceAll(match -> "{" + String.join("}/{", segments(match.group(1))) + "}");
    }

    public boolean hasJsonBody() {
        return !takesBytes && (method == Method.POST || method == Method.PUT);
    }
}
