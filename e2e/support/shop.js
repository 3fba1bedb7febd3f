/** Uses the shop until it breaks: an exception, a warning and a failed request. */
export async function breakShop(page) {
  await page.getByLabel('Coupon').click();
  await page.keyboard.type('X1');
  await page.getByRole('button', { name: 'Apply coupon' }).click();
  const answered = page.waitForResponse(/api\/order/);
  await page.getByRole('button', { name: 'Place order' }).click();
  await (await answered).finished();
}
