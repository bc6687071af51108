package dev.sluice.runtime.auth.user;

import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.platform.startup.Credentials;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Routes;

/** The token of the runtime's owner, which can be replaced while the runtime runs. Thread-safe. */
public final class OwnerToken {
    private final Home home;
    private final Secrets secrets;
    private volatile Credentials credentials;

    public OwnerToken(Home home, Secrets secrets, Credentials credentials) {
        this.home = home;
        this.secrets = secrets;
        this.credentials = credentials;
    }

    public void addTo(Routes routes) {
        routes.serve(SessionApi.REPLACE_OWNER_TOKEN, _ -> replace());
    }

    public boolean matches(String presented) {
        return new BearerToken("adminToken", credentials.adminToken()).matches(presented);
    }

    private synchronized SessionApi.NewOwnerToken replace() {
        String token = secrets.replaceAdminToken()
                .orElseThrow(() -> ApiException.conflict("The owner's token comes from the setting secrets.adminToken."
                        + " Change it there for every process, and restart them."));
        credentials = credentials.withAdminToken(token);
        credentials.writeTo(home);
        return new SessionApi.NewOwnerToken(token);
    }
}
