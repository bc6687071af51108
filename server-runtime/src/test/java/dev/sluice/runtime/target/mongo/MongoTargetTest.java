package dev.sluice.runtime.target.mongo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.ConnectionString;
import com.mongodb.MongoCredential;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.target.Destination;
import dev.sluice.runtime.target.TargetContract;
import dev.sluice.runtime.testkit.TcpProxy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@TargetContract.Covers(ConnectorType.MONGODB)
class MongoTargetTest extends TargetContract {
    private final ConnectionString own =
            new ConnectionString(runtime.credentials().mongoUri());
    private final MongoCredential login = own.getCredential();
    private final MongoDatabase database = runtime.data(project);
    private TcpProxy proxy;

    @BeforeEach
    void start() throws IOException {
        proxy = new TcpProxy(Integer.parseInt(own.getHosts().getFirst().replaceFirst(".*:", "")));
    }

    @AfterEach
    void stop() throws IOException {
        proxy.close();
    }

    @Override
    protected String connector() {
        return connector(login.getUserName(), new String(login.getPassword()));
    }

    private String connector(String user, String password) {
        return """
                {"type": "mongodb", "uri": "mongodb://127.0.0.1:%d/?directConnection=true", "database": "%s",
                 "user": "%s", "password": "%s"}""".formatted(proxy.port(), database.getName(), user, password);
    }

    @Override
    protected String target() {
        return "{\"collection\": \"rows\"}";
    }

    @Override
    protected List<Destination> destinations() {
        return List.of(MongoReader.destination(database));
    }

    @Override
    protected List<JsonNode> held() {
        return rowsIn(database);
    }

    static List<JsonNode> rowsIn(MongoDatabase database) {
        return database.getCollection("rows")
                .find()
                .<JsonNode>map(
                        row -> Json.object().put("n", row.get("n").toString()).put("text", row.getString("text")))
                .into(new ArrayList<>());
    }

    @Override
    protected String unacceptable() {
        return "{\"n\": 0.12345678901234567890123456789012345678}";
    }

    @Override
    protected void down(boolean down) throws IOException {
        proxy.down(down);
    }

    @Test
    void aTestOfTheConnectionTellsAWrongPasswordFromAMissingPermission() throws Exception {
        String reader = project.organisation();
        runtime.mongo()
                .getDatabase("admin")
                .runCommand(new Document("createUser", reader)
                        .append("pwd", "reads")
                        .append("roles", List.of()));

        assertThat(fault(connector(reader, "wrong"), target())).contains("refused the user or password");
        assertThat(fault(connector(reader, "reads"), target())).contains("permission to write");
    }
}
