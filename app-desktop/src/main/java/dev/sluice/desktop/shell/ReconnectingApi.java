package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.profile.ProfileSession;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.api.permission.Permissions;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.client.UnreachableException;
import dev.sluice.domain.home.RuntimeAddress;
import java.io.InputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The admin API of a runtime that may restart. After a call gets no answer, the next one looks its address up again. */
final class ReconnectingApi implements AdminApi, AutoCloseable {
    private final RuntimeLocation location;
    private @Nullable OpenClient open;
    private boolean stale;

    private record OpenClient(RuntimeAddress address, SluiceClient client) {}

    ReconnectingApi(RuntimeLocation location) {
        this.location = location;
    }

    @Override
    public <Q, R> R call(Endpoint<Q, R> endpoint, Q request) {
        // An audited route is a user's action, except for completing an upload, which the console retries by itself.
        if (location.session() != null
                && Permissions.of(endpoint).action() != null
                && !endpoint.equals(UploadApi.COMPLETE)) {
            location.session().promptIfSignedOut();
        }
        return send(api -> api.call(endpoint, request));
    }

    @Override
    public <Q, R> R upload(Endpoint<Q, R> endpoint, Q request, InputStream body, long length) {
        return send(api -> api.upload(endpoint, request, body, length));
    }

    @Override
    public <Q> InputStream download(Endpoint<Q, Endpoint.Bytes> endpoint, Q request) {
        return send(api -> api.download(endpoint, request));
    }

    @Override
    public synchronized void close() {
        if (open != null) {
            open.client().close();
        }
    }

    private <R> R send(Function<AdminApi, R> request) {
        OpenClient used = current();
        try {
            return request.apply(used.client());
        } catch (UnreachableException e) {
            markStale();
            // The client's message says to start the runtime, which a user of a remote one cannot do.
            throw location.session() == null
                    ? e
                    : new UnreachableException(location.name() + " does not answer at "
                            + used.address().url() + ".");
        } catch (ApiException e) {
            if (e.code() != ErrorCode.UNAUTHORIZED) {
                throw e;
            }
            ProfileSession session = location.session();
            ApiException refusal =
                    session == null ? e : session.tokenRefused(used.address().token());
            markStale();
            throw refusal;
        }
    }

    private synchronized void markStale() {
        stale = true;
    }

    private synchronized OpenClient current() {
        if (open == null || stale) {
            RuntimeAddress found = location.finder().get();
            if (open == null || !found.equals(open.address())) {
                SluiceClient next = found.connect();
                close();
                open = new OpenClient(found, next);
            }
            stale = false;
        }
        return open;
    }
}
