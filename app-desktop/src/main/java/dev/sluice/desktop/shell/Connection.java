package dev.sluice.desktop.shell;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.client.UnreachableException;
import dev.sluice.domain.home.RuntimeAddress;
import java.io.InputStream;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The admin API of whichever runtime is there now. After a call gets no answer, the next one looks for it afresh. */
public final class Connection implements AdminApi, AutoCloseable {
    private final Supplier<RuntimeAddress> finder;
    private @Nullable RuntimeAddress address;
    private @Nullable SluiceClient client;
    private boolean doubtful;

    /** {@code finder} throws an {@code ApiException} while there is no runtime to find. */
    public Connection(Supplier<RuntimeAddress> finder) {
        this.finder = finder;
    }

    @Override
    public <Q, R> R call(Endpoint<Q, R> endpoint, Q request) {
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
        if (client != null) {
            client.close();
        }
    }

    private <R> R with(Function<AdminApi, R> request) {
        try {
            return request.apply(current());
        } catch (ApiException e) {
            if (e instanceof UnreachableException || e.code() == ErrorCode.UNAUTHORIZED) {
                doubt();
            }
            throw e;
        }
    }

    private synchronized void doubt() {
        doubtful = true;
    }

    private synchronized SluiceClient current() {
        if (client == null || doubtful) {
            RuntimeAddress found = finder.get();
            doubtful = false;
            if (client == null || !found.equals(address)) {
                close();
                address = found;
                client = found.connect();
            }
        }
        return client;
    }
}
