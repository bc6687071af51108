package dev.sluice.runtime.target.mongo;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.ServerAddress;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.target.Destination;
import dev.sluice.runtime.target.TargetContract;
import dev.sluice.runtime.testkit.TcpProxy;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

@TargetContract.Covers(ConnectorType.LOCAL_MONGODB)
class BuiltInMongoTargetTest extends TargetContract {
    private TcpProxy proxy;
    private MongoClient client;

    @BeforeEach
    void start() throws IOException {
        var own = new ConnectionString(runtime.credentials().mongoUri());
        proxy = new TcpProxy(new ServerAddress(own.getHosts().getFirst()).getPort());
        client = MongoClients.create(MongoClientSettings.builder()
                .applyConnectionString(new ConnectionString("mongodb://127.0.0.1:" + proxy.port()
                        + "/?directConnection=true&serverSelectionTimeoutMS=3000"))
                .credential(own.getCredential())
                .build());
    }

    @AfterEach
    void stop() throws IOException {
        client.close();
        proxy.close();
    }

    @Override
    protected MongoClient ownMongo() {
        return client;
    }

    @Override
    protected String connector() {
        return "{}";
    }

    @Override
    protected void down(boolean down) throws IOException {
        proxy.down(down);
    }

    @Override
    protected String target() {
        return "{\"collection\": \"rows\"}";
    }

    @Override
    protected List<Destination> destinations() {
        return List.of(MongoReader.destination(runtime.data(project)));
    }

    @Override
    protected List<JsonNode> held() {
        return MongoTargetTest.rowsIn(runtime.data(project));
    }

    @Override
    protected String unacceptable() {
        return "{\"n\": 1e9999}";
    }
}
