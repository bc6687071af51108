package dev.sluice.domain.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.error.ApiError;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The admin API of one runtime, over HTTP. */
public final class SluiceClient implements AdminApi, AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    /** Ends a call to a frozen runtime, which keeps its connections open. Uploads and downloads have no limit. */
    private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(2);

    private final String url;
    private final Supplier<String> token;
    private final HttpClient http;
    private final Duration answerTimeout;

    public SluiceClient(URI url, String token) {
        this(url, () -> token, null);
    }

    /**
     * Throws an {@link ApiException} if {@code caFile} cannot be used.
     *
     * @param token asked for each request; empty for a client that only signs in
     * @param caFile a PEM file with the authorities to trust; null for those that Java trusts
     */
    public SluiceClient(URI url, Supplier<String> token, @Nullable Path caFile) {
        this(url, token, caFile, ANSWER_TIMEOUT);
    }

    SluiceClient(URI url, Supplier<String> token, @Nullable Path caFile, Duration answerTimeout) {
        this.answerTimeout = answerTimeout;
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECT_TIMEOUT);
        if (caFile != null) {
            builder.sslContext(TrustedCertificates.sslContext(TrustedCertificates.read(caFile)));
        }
        this.http = builder.build();
        this.url = url.toString().replaceFirst("/+$", "");
        this.token = token;
    }

    @Override
    public <Q, R> R call(Endpoint<Q, R> endpoint, Q request) {
        return read(send(endpoint, request, null), endpoint.response());
    }

    @Override
    public <Q, R> R upload(Endpoint<Q, R> endpoint, Q request, InputStream body, long length) {
        BodyPublisher bytes = length == 0
                ? BodyPublishers.noBody()
                : BodyPublishers.fromPublisher(BodyPublishers.ofInputStream(() -> body), length);
        return read(send(endpoint, request, bytes), endpoint.response());
    }

    @Override
    public <Q> InputStream download(Endpoint<Q, Endpoint.Bytes> endpoint, Q request) {
        return send(endpoint, request, null);
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private <Q> InputStream send(Endpoint<Q, ?> endpoint, Q request, @Nullable BodyPublisher bytes) {
        ObjectNode fields = (ObjectNode) Json.tree(request);
        String path = path(endpoint, fields);
        BodyPublisher body = endpoint.hasJsonBody()
                ? BodyPublishers.ofByteArray(Json.bytes(fields))
                : bytes == null ? BodyPublishers.noBody() : bytes;
        HttpRequest.Builder message = HttpRequest.newBuilder(
                        URI.create(url + path + (endpoint.hasJsonBody() ? "" : query(fields))))
                .header("Authorization", "Bearer " + token.get())
                .header("Content-Type", endpoint.takesBytes() ? "application/octet-stream" : "application/json")
                .method(endpoint.method().name(), body);
        if (!endpoint.takesBytes() && endpoint.response() != Endpoint.Bytes.class) {
            message.timeout(answerTimeout);
        }
        try {
            HttpResponse<InputStream> response = http.send(message.build(), BodyHandlers.ofInputStream());
            if (response.statusCode() / 100 != 2) {
                throw refusal(response);
            }
            return response.body();
        } catch (HttpConnectTimeoutException e) {
            throw new UnreachableException("Connecting to " + url
                    + " timed out. Check the address and the network, and whether that machine is overloaded.");
        } catch (HttpTimeoutException e) {
            throw new ApiException(
                    ErrorCode.SERVICE_ERROR,
                    "The request timed out: Sluice at " + url + " gave no answer in " + answerTimeout.toSeconds()
                            + " seconds. It may be busy, and may still carry out the request. Check that before you try again.");
        } catch (IOException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof CertificateException error) {
                    throw untrusted(error);
                }
            }
            throw unreachable();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unreachable();
        }
    }

    /** Takes the path's variables out of {@code fields}. */
    private static String path(Endpoint<?, ?> endpoint, ObjectNode fields) {
        String path = Endpoint.ROOT + endpoint.template();
        for (String variable : endpoint.variables()) {
            String value = fields.remove(variable).asText();
            // A project or a pipeline is several segments, each of them a plain code.
            path = path.replace(
                    "{" + variable + "}", Endpoint.segments(variable).size() > 1 ? value : encode(value));
        }
        return path;
    }

    private static String query(ObjectNode fields) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        fields.properties().forEach(field -> {
            for (JsonNode value : field.getValue().isArray() ? field.getValue() : List.of(field.getValue())) {
                query.add(field.getKey() + "=" + encode(value.asText()));
            }
        });
        return query.toString();
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    private <R> R read(InputStream body, Class<R> type) {
        byte[] bytes;
        try (body) {
            bytes = body.readAllBytes();
        } catch (IOException e) {
            throw unreachable();
        }
        try {
            return Json.MAPPER.readValue(bytes, type);
        } catch (IOException e) {
            throw notSluice("with something else");
        }
    }

    private ApiException refusal(HttpResponse<InputStream> response) {
        try (InputStream body = response.body()) {
            ApiError error = Json.MAPPER.readValue(body, ApiError.class);
            if (error != null && error.code() != null) {
                return new ApiException(
                        error.code(),
                        error.error(),
                        error.flaws() == null ? List.of() : error.flaws(),
                        error.details());
            }
        } catch (IOException e) {
            // Something other than Sluice answered.
        }
        return notSluice(String.valueOf(response.statusCode()));
    }

    private ApiException notSluice(String answer) {
        return new ApiException(
                ErrorCode.SERVICE_ERROR, url + " answered " + answer + ", and not as Sluice does. Check the address.");
    }

    private ApiException untrusted(CertificateException error) {
        String reason = String.valueOf(error.getMessage());
        String advice = reason.contains("subject alternative") || reason.contains("No name matching")
                ? "it is for another name. Use the name that it was issued for."
                : reason.contains("validity check")
                        ? "it has expired, or is not yet valid. Ask the runtime's owner to renew it."
                        : "no known authority signed it. If a private one did, name its PEM file in SLUICE_CA_FILE or in the console's profile.";
        return ApiException.invalid("The certificate of " + url + " is not trusted: " + advice);
    }

    private RuntimeException unreachable() {
        return Thread.currentThread().isInterrupted()
                ? new CancellationException("The request was cancelled.")
                : new UnreachableException("Sluice does not answer at " + url + ". Start it with: sluice serve");
    }
}
