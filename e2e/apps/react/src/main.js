import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { Checkout } from './Checkout.jsx';

createRoot(document.querySelector('#app')).render(createElement(Checkout));
