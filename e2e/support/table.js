/** A page with a table of orders. Each row's button puts its number in the title. */
export function tablePage(rows) {
  const row = (_, index) =>
    `<tr><td>${index + 1}</td><td>Order ${index + 1}</td><td>$${(index * 7) % 90}.50</td><td><button onclick="document.title = ${index + 1}">Open</button></td></tr>`;
  return `<!doctype html><title>Orders</title><h1>Orders</h1><table><thead><tr><th>No.</th><th>Name</th><th>Total</th><th></th></tr></thead>
    <tbody>${Array.from({ length: rows }, row).join('')}</tbody></table><a href="/checkout">Checkout</a>`;
}
