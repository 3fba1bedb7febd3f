import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

class McpClient extends Client {
  /** Gives a result's texts as one, beside its images. */
  async attempt(name, args = {}) {
    const { content, isError = false } = await this.callTool({ name, arguments: args });
    const texts = content.filter(({ type }) => type === 'text').map(({ text }) => text);
    return { isError, texts, text: texts.join('\n'), images: content.filter(({ type }) => type === 'image') };
  }

  async call(name, args) {
    const result = await this.attempt(name, args);
    if (result.isError) throw new Error(`${name}: ${result.text}`);
    return result;
  }

  /** The words of a call that must fail. */
  async refusal(name, args) {
    const { isError, text } = await this.attempt(name, args);
    if (!isError) throw new Error(`${name} did not fail: ${text}`);
    return text;
  }

  /** The ref on the first line of a snapshot that has this text. */
  async ref(text, args) {
    const outline = await this.text('snapshot', args);
    const at = outline.indexOf(text, outline.indexOf('\n'));
    if (at < 0) throw new Error(`No ${text} in:\n${outline}`);
    return /\[ref=(\w+)\]/.exec(outline.slice(at))[1];
  }

  async text(name, args) {
    return (await this.call(name, args)).text;
  }

  async json(name, args) {
    return JSON.parse((await this.call(name, args)).texts[0]);
  }
}

async function connect(transport) {
  const client = new McpClient({ name: 'test-agent', version: '1' });
  await client.connect(transport);
  return client;
}

export const overHttp = (url, headers) =>
  connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));

export const overStdio = (command, args, env) =>
  connect(new StdioClientTransport({ command, args, env, stderr: 'ignore' }));

/** The JSON block of a brief. */
export const evidenceIn = (brief) => JSON.parse(/^```json\n(.*?)\n```$/ms.exec(brief)[1]);
