package dev.sluice.runtime.auth.user;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.AuditApi.Outcome;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.api.permission.Permissions;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.runtime.auth.audit.AuditLog;
import dev.sluice.runtime.platform.web.AccessControl;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.RequestSubject;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Holds every request to {@link Permissions}, and writes the audit log as that table says. */
record PermissionGate(
        UserAccess.SignInPolicy signInPolicy,
        SessionService sessions,
        AuditLog audit,
        UnaryOperator<Selection> narrowing)
        implements AccessControl {
    private static final String SELECTION = "selection";

    @Override
    public Optional<Caller> identify(String token, Caller.Peer peer) {
        if (signInPolicy.isOwnerToken().test(token)) {
            return Optional.of(Caller.owner(peer));
        }
        Optional<Caller> user = sessions.identify(token, peer);
        user.ifPresent(_ -> signInPolicy.requireSecureConnection(peer));
        return user;
    }

    @Override
    public <Q, T> T authorize(
            Endpoint<Q, ?> endpoint, Supplier<Q> reader, Function<Q, RequestSubject> about, Function<Q, T> handler) {
        Caller caller = Caller.current();
        Permissions.Rule rule = Permissions.of(endpoint);
        if (rule.level() == Permissions.Level.ANYONE) {
            signInPolicy.requireSecureConnection(caller.peer());
            // Its handler writes the entry, so that a stranger cannot fill the log faster than passwords are checked.
            return handler.apply(credentials(reader));
        }
        Q asked;
        try {
            asked = reader.get();
        } catch (ApiException e) {
            throw Permissions.allow(caller.identity(), endpoint) ? e : forbidden(endpoint);
        }
        String action = rule.action();
        RequestSubject subject = caller.isOwner() && action == null ? RequestSubject.NONE : about.apply(asked);
        Q request = caller.isOwner() ? asked : admitted(endpoint, asked, subject);
        return action == null
                ? handler.apply(request)
                : audit.runAudited(action, subject, Objects.requireNonNull(request), () -> handler.apply(request));
    }

    /** JSON that does not give them properly has shown none. What is not JSON is refused as on any route. */
    private static <Q> Q credentials(Supplier<Q> reader) {
        try {
            return reader.get();
        } catch (ApiException e) {
            throw e.code() == ErrorCode.VALIDATION_ERROR && !(e.getCause() instanceof MalformedJsonException)
                    ? new ApiException(ErrorCode.UNAUTHORIZED, String.valueOf(e.getMessage()))
                    : e;
        }
    }

    private <Q> Q admitted(Endpoint<Q, ?> endpoint, Q request, RequestSubject subject) {
        Caller caller = Caller.current();
        List<String> shared = caller.organisations(Role.UPLOADER).stream()
                .filter(code -> subject.organisations().contains(code)
                        || subject.organisations()
                                .contains(caller.organisationIds().get(code)))
                .filter(code -> subject.openToUploaders() || caller.canInspect(code))
                .toList();
        if (!Permissions.allow(caller.identity(), endpoint)) {
            throw denied(endpoint, request, shared, subject, forbidden(endpoint));
        }
        if (Permissions.of(endpoint).level().role() == null || subject.equals(RequestSubject.NONE)) {
            return request;
        }
        if (shared.isEmpty()) {
            // One answer for what is another's and for what does not exist.
            throw denied(
                    endpoint,
                    request,
                    shared,
                    subject,
                    ApiException.notFound("That does not exist, or is not yours to see. Check its name, and your roles"
                            + " with: sluice whoami"));
        }
        if (shared.stream().noneMatch(code -> Permissions.allow(caller.identity(), endpoint, code))) {
            throw denied(endpoint, request, shared, subject, forbidden(endpoint));
        }
        if (shared.stream().noneMatch(caller::canInspect) && repairs(request)) {
            throw denied(
                    endpoint,
                    request,
                    shared,
                    subject,
                    new ApiException(
                            ErrorCode.FORBIDDEN,
                            "Repair steps need the role analyst. Edit a record, or export the rows, correct them and"
                                    + " drop the file again."));
        }
        return narrowed(endpoint.request(), request);
    }

    /** Done by the request's shape, so that no route that takes a selection can forget it. */
    private <Q> Q narrowed(Class<Q> type, Q request) {
        if (request instanceof Selection selection) {
            return type.cast(narrowing.apply(selection));
        }
        if (Stream.of(type.getRecordComponents()).noneMatch(part -> part.getType() == Selection.class)) {
            return request;
        }
        var fields = (ObjectNode) Json.tree(Objects.requireNonNull(request));
        Selection selection = Json.MAPPER.convertValue(fields.get(SELECTION), Selection.class);
        fields.set(SELECTION, Json.tree(narrowing.apply(selection)));
        return Json.read(Json.text(fields), type);
    }

    /** An attempt on another organisation is shown to the owner alone: its admins must not learn of the caller. */
    private <Q> ApiException denied(
            Endpoint<Q, ?> endpoint, Q request, List<String> shared, RequestSubject subject, ApiException refusal) {
        // An upload has its entry when it is complete, and one that may not start never gets that far.
        String action = Permissions.of(endpoint.equals(UploadApi.START) ? UploadApi.COMPLETE : endpoint)
                .action();
        if (action != null) {
            audit.append(
                    Caller.current().name(),
                    action,
                    new RequestSubject(shared, subject.name(), true),
                    Outcome.DENIED,
                    Objects.requireNonNull(request));
        }
        return refusal;
    }

    private static <Q> boolean repairs(Q request) {
        JsonNode steps = switch (request) {
            case ReplayApi.NewReplay replay -> replay.repair();
            case ReplayApi.PreviewRequest preview -> preview.repair();
            case null, default -> null;
        };
        return steps != null && !steps.isEmpty();
    }

    private static ApiException forbidden(Endpoint<?, ?> endpoint) {
        Role least = Permissions.of(endpoint).level().role();
        return new ApiException(
                ErrorCode.FORBIDDEN,
                least == null
                        ? "Only the runtime's owner may do this."
                        : "This needs the role " + least.code() + ". "
                                + (endpoint.equals(ReplayApi.SAVE_REPAIR)
                                        ? "An analyst saves a repair as a draft."
                                        : "Ask an admin of the organisation."));
    }
}
