package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.profile.ProfileSession;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.Permissions;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.client.UnreachableException;
import dev.sluice.domain.home.RuntimeAddress;
import java.io.InputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The admin API of whichever runtime is there now. After a call gets no answer, the next one looks for it afresh. */
final class ReconnectingApi implements AdminApi, AutoCloseable {
    private final RuntimeLocation site;
    private @Nullable OpenClient line;
    private boolean doubtful;

    private record OpenClient(RuntimeAddress address, SluiceClient client) {}

    ReconnectingApi(RuntimeLocation site) {
        this.site = site;
    }

    @Override
    public <Q, R> R call(Endpoint<Q, R> endpoint, Q request) {
        // What the audit log notes is a person's doing, except the end of an upload, which is retried by itself.
        if (site.session() != null
                && Permissions.of(endpoint).action() != null
                && !endpoint.equals(UploadApi.COMPLETE)) {
            site.session().promptIfSignedOut();
        }
        return with(api -> api.call(endpoint, request));
    }

    @Override
    public <Q, R> R upload(Endpoint<Q, R> endpoint, Q request, InputStream body, long length) {
        return with(api -> api.upload(endpoint, request, body, length));
    }

    @Override
    public <Q> InputStream download(Endpoint<Q, Endpoint.Bytes> endpoint, Q request) {
        return with(api -> api.download(endpoint, request));
    }

    @Override
    public synchronized void close() {
        if (line != null) {
            line.client().close();
        }
    }

    private <R> R with(Function<AdminApi, R> request) {
        OpenClient used = current();
        try {
            return request.apply(used.client());
        } catch (UnreachableException e) {
            doubt();
            // The client's advice is to start it, which is not for someone who has only signed in.
            throw site.session() == null
                    ? e
                    : new UnreachableException(site.name() + " does not answer at "
                            + used.address().url() + ".");
        } catch (ApiException e) {
            if (e.code() != ErrorCode.UNAUTHORIZED) {
                throw e;
            }
            ProfileSession session = site.session();
            ApiException told =
                    session == null ? e : session.tokenRefused(used.address().token());
            doubt();
            throw told;
        }
    }

    private synchronized void doubt() {
        doubtful = true;
    }

    private synchronized OpenClient current() {
        if (line == null || doubtful) {
            RuntimeAddress found = site.finder().get();
            if (line == null || !found.equals(line.address())) {
                SluiceClient next = found.connect();
                close();
                line = new OpenClient(found, next);
            }
            doubtful = false;
        }
        return line;
    }
}
